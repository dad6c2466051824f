"""The written narrator: every line shown for an event, with no model."""
