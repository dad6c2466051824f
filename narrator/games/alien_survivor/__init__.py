"""Alien Survivor, by Will Hindmarch."""
