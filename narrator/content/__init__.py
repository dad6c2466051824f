"""Finds, reads and overlays the TOML and the prompts."""
