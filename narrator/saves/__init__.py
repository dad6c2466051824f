"""The running game: its only writer, its save and its undo."""
