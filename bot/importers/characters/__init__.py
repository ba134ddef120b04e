"""Reads a character sheet: from a PDF to its boxes, to plain data, to a stat block."""
