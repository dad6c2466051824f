"""Checks each sentence of a model against the facts, before a player gets it."""
