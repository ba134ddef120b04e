"""The game, pure: no Discord, SQL, files, clock or global random."""
