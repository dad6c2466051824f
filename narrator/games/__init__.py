"""The games. They do no I/O, and use only seeded randomness."""
