"""Input and display at a terminal."""
