"""Readers for the monster files that GMs already hold."""
