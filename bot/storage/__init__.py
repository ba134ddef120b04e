"""SQLite: a module for each table. Every function runs inside its caller's transaction."""
