"""Rulesets, damage types, conditions and other content, as TOML."""
