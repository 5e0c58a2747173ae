"""The dice of one action: from the game's stream, or from a player's hand."""

from collections.abc import Sequence

from bot.dice import stream
from bot.dice.source import Dice, Roll, Throw, Thrown
from bot.errors import require
from bot.games.events import GiveDice, Rolled
from bot.games.game import Game
from bot.wording import plural


class DiceNeeded(Exception):
    def __init__(self, throw: Throw) -> None:
        self.throw = throw


class TableDice(Dice):
    """Repeats the throws that the action has had, then draws or stops it with `DiceNeeded`."""

    def __init__(self, game: Game, interaction: int, so_far: Sequence[Thrown] = ()) -> None:
        self._game = game
        self._interaction = interaction
        self._counter = game.table.drawn
        self._repeated = 0
        self.so_far = list(so_far)
        self.rolled: list[Rolled] = []

    def throw(self, throw: Throw) -> Thrown:
        if self._repeated == len(self.so_far):
            if self._game.own_dice and throw.seat is not None:
                raise DiceNeeded(throw)
            self._record(self._drawn(throw))
        self._repeated += 1
        return self.so_far[self._repeated - 1]

    def answer(self, throw: Throw, given: GiveDice) -> None:
        if given.totals is None and given.passed is None:
            rolled = self._drawn(throw)
        else:
            rolled = Rolled(throw=throw, thrown=_own(throw, given), first_die=None)
        self._record(rolled.but(asked=True))

    def _drawn(self, throw: Throw) -> Rolled:
        first = self._counter
        self._counter += throw.times * throw.count
        faces = [
            stream.die(self._game.seed, counter, self._interaction, throw.sides)
            for counter in range(first, self._counter)
        ]
        return Rolled(throw=throw, thrown=throw.landed(faces), first_die=first)

    def _record(self, rolled: Rolled) -> None:
        self.rolled.append(rolled)
        self.so_far.append(rolled.thrown)


def notation(throw: Throw) -> str:
    return f"{throw.count if throw.count > 1 else ''}D{throw.sides}"


def possible_totals(throw: Throw) -> range:
    return range(throw.count, throw.count * throw.sides + 1)


def possible_passes(throw: Throw) -> range:
    low, high = throw.passing or (1, 0)
    passes = [low <= total <= high for total in possible_totals(throw)]
    return range(throw.times * all(passes), throw.times * any(passes) + 1)


def _own(throw: Throw, given: GiveDice) -> Thrown:
    if given.totals is None:
        passed = given.passed or 0
        require(
            passed in possible_passes(throw),
            f"{passed} of {plural(throw.times, 'such test')} cannot pass.",
        )
        return Thrown(passed=passed)
    require(
        len(given.totals) == throw.times,
        f"That needs {plural(throw.times, 'result')}, not {len(given.totals)}.",
    )
    totals = possible_totals(throw)
    for total in given.totals:
        require(
            total in totals, f"{notation(throw)} gives {totals[0]} to {totals[-1]}, not {total}."
        )
    return throw.scored([Roll(total=total, own=True) for total in given.totals])
