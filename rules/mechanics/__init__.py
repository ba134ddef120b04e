"""The procedures of the game that actions share."""
