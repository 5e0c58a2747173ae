import random

from bot.dice.source import Dice


class DrawnDice(Dice):
    """Dice from a function that, given a number of sides, returns a face."""

    def __init__(self, draw):
        self.draw = draw

    def throw(self, throw):
        return throw.landed([self.draw(throw.sides) for _ in range(throw.times * throw.count)])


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
