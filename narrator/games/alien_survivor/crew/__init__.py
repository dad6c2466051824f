"""Characters that the program plays: crewmates, and bots in the player's seat."""
