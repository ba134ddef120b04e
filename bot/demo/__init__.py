"""The real bot at a practice table in the browser."""
