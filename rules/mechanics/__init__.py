"""The procedures of the rulebook that actions share."""
