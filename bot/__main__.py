"""`python -m bot` is the `woundkeeper` command."""

from bot.cli import main

main(prog_name="woundkeeper")
