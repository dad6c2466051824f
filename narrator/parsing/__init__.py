"""Lines to commands, with no model."""
