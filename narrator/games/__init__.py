"""The games. Pure: no files, clock, network or global randomness."""
