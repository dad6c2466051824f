"""The narrator's decisions in solo play. They never touch the dice."""
