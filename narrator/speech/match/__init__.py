"""From what Whisper heard to the game's words."""
