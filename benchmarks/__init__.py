"""Measures of speed and memory, each against its target."""
