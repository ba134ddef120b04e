"""What people type, read into the game's terms."""
