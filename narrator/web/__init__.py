"""The running game, served to browsers."""
