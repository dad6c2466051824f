"""Text to commands without a model."""
