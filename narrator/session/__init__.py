"""Answers each line, whatever the front end."""
