"""Getting messages to Discord: replies, the outbox and the boards."""
