"""Readers for the files that members already hold: monsters and character sheets.

Only a child process reads a file. So this module imports nothing, and the bot's own process is
spared the readers' memory.
"""
