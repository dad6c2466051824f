"""English words, sentences and names. Pure."""
