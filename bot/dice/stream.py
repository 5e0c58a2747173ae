"""The dice of a game, which anyone can recompute once its seed is shown."""

import hashlib
import hmac
from itertools import count

SEED_BYTES = 32
_RANGE = 1 << 256


def commitment(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def die(seed: bytes, counter: int, interaction: int, sides: int) -> int:
    """The game's die number `counter`, counted from 0, as asked for by that interaction."""
    fair_below = _RANGE - _RANGE % sides
    values = (
        int.from_bytes(hmac.digest(seed, f"{counter}:{interaction}:{attempt}".encode(), "sha256"))
        for attempt in count()
    )
    return next(value for value in values if value < fair_below) % sides + 1
