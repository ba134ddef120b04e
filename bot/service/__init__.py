"""Use cases. Each is a plain function that runs whole, in one transaction, off the event loop."""
