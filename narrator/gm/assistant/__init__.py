"""What a model does for a human narrator. Nothing here changes a game."""
