"""Checks each sentence of a model against the facts, before it is shown or spoken."""
