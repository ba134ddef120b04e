"""Everything that is sent to Discord: replies, the outbox and the board."""
