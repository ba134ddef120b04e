"""What the table reads, built without Discord."""
