"""Getting, running and calling language models."""
