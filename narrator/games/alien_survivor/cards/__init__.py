"""Cards, advice and the rulebook, for a person who narrates."""
