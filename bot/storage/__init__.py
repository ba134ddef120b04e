"""SQLite: the schema, and one module for each kind of row."""
