"""A game master whose rules core decides and whose language model only describes."""
