"""How fast and how large the bot is. `docs/figures.md` has the method and the last results."""
