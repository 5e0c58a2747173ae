"""Rolling an expression, and keeping every die for show."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.dice.terms import (
    D66,
    OPERATORS,
    Arithmetic,
    Expression,
    Pool,
    Special,
    Step,
    Sum,
    Term,
    outcomes,
)

Draw = Callable[[int, int], list[int]]
"""Given how many dice and how many sides, their faces."""


class Added(NamedTuple):
    """Dice that were added up."""

    sides: int
    faces: Sequence[int]
    dropped: Sequence[int] = ()

    @property
    def thrown(self) -> list[int]:
        return [*self.faces, *self.dropped]


class Counted(NamedTuple):
    """One step of a pool."""

    sides: int
    faces: Sequence[int]
    rerolled: Sequence[int]
    step: Step
    through: int
    """How many dice go on: the successes, or the failed saves."""

    @property
    def thrown(self) -> list[int]:
        return [*self.faces, *self.rerolled]


Handful = Added | Counted


class Rolled(NamedTuple):
    result: int | str
    handfuls: Sequence[Handful] = ()


def roll(expression: Expression, draw: Draw) -> Rolled:
    if isinstance(expression.term, Special):
        results = outcomes(expression.term)
        return Rolled(results[draw(1, len(results))[0] - 1])
    handfuls: list[Handful] = []
    return Rolled(_value(expression.term, draw, handfuls), handfuls)


def _value(term: Term, draw: Draw, handfuls: list[Handful]) -> int:
    match term:
        case int():
            return term
        case Sum():
            added = _add(term, _value(term.count, draw, handfuls), draw)
            handfuls.append(added)
            return sum(added.faces)
        case Arithmetic(left, sign, right):
            return OPERATORS[sign](_value(left, draw, handfuls), _value(right, draw, handfuls))
        case Pool(count, sides, steps):
            dice = _value(count, draw, handfuls)
            for step in steps:
                if dice:
                    handfuls.append(counted := _count(step, dice, sides, draw))
                    dice = counted.through
            return dice


def _add(term: Sum, count: int, draw: Draw) -> Added:
    if term.sides == D66:
        dice = draw(2 * count, 6)
        pairs = zip(dice[::2], dice[1::2], strict=True)
        return Added(D66, [10 * tens + units for tens, units in pairs])
    faces = draw(count, term.sides)
    if not term.keep:
        return Added(term.sides, faces)
    faces.sort(reverse=not term.lowest)
    return Added(term.sides, faces[: term.keep], faces[term.keep :])


def _count(step: Step, count: int, sides: int, draw: Draw) -> Counted:
    faces = draw(count, sides)
    standing = [face for face in faces if not step.rerolls(face)]
    rerolled = draw(count - len(standing), sides)
    reached = sum(face >= step.target for face in standing + rerolled)
    return Counted(sides, faces, rerolled, step, count - reached if step.save else reached)
