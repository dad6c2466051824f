"""The game master: it rules on a player's words, and tells what the rules decide."""
