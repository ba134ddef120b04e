"""Slash commands and buttons: read the options, call the service, reply."""
