"""A model reads the player's words and calls the game's tools."""
