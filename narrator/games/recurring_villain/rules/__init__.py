"""The rules by topic, each beside its events and what they do to the state."""
