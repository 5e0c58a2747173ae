"""Dice for rolls outside a game, from the system's generator."""

import os
from collections.abc import Callable
from functools import cache
from struct import unpack

from bot.dice.source import Dice, Throw, Thrown

_BYTE = 1 << 8
_WORD = 1 << 32


class EntropyDice(Dice):
    """Fair dice from random bytes, a handful at a time. No state is kept between throws."""

    def __init__(self, entropy: Callable[[int], bytes]) -> None:
        self._entropy = entropy

    def throw(self, throw: Throw) -> Thrown:
        return throw.landed(self.faces(throw.times * throw.count, throw.sides))

    def faces(self, count: int, sides: int) -> list[int]:
        """Values past the last whole multiple of `sides` would favour low faces: draw again."""
        faces: list[int] = []
        while missing := count - len(faces):
            if sides < _BYTE:
                faces += self._entropy(missing).translate(*_byte_table(sides))
            else:
                fair_below = _WORD - _WORD % sides
                words = unpack(f">{missing}I", self._entropy(4 * missing))
                faces += [word % sides + 1 for word in words if word < fair_below]
        return faces


@cache
def _byte_table(sides: int) -> tuple[bytes, bytes]:
    """The face for each byte, and the bytes to throw away."""
    faces = bytes(byte % sides + 1 for byte in range(_BYTE))
    return faces, bytes(range(_BYTE - _BYTE % sides, _BYTE))


system_dice = EntropyDice(os.urandom)
