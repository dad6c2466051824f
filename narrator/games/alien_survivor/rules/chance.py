"""Single draws of chance, apart from the dice, where seeding a whole stream would be wasteful."""

from hashlib import blake2b


def whim(seed: int, *key: str | int) -> float:
    """From 0 up to 1. The same key always gives the same number."""
    digest = blake2b(repr((seed, key)).encode(), digest_size=6, person=b"whim").digest()
    return int.from_bytes(digest, "big") / (1 << 48)
