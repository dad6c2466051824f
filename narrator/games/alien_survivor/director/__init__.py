"""The moves that the program makes. They never touch the dice."""
