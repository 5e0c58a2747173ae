import random

from bot.dice.source import DrawnDice


class FixedDice(DrawnDice):
    """Dice that land as told, and fail the test if more are thrown."""

    def __init__(self, *faces):
        self.left = list(faces)
        super().__init__(self._next)

    def _next(self, sides):
        assert self.left, "more dice were thrown than the test fixed"
        assert 1 <= self.left[0] <= sides
        return self.left.pop(0)


def seeded_dice(seed):
    generator = random.Random(seed)
    return DrawnDice(lambda sides: generator.randint(1, sides))
