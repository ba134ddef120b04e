"""Events, told to one audience."""
