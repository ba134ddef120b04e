"""Use cases. Each runs whole on the database's thread, in one transaction."""
