"""The Leadership test."""

from bot.dice.source import Dice, Roll, Throw
from bot.frozen import Frozen

MAX_LEADERSHIP = 10


class Attempt(Frozen):
    roll: Roll
    discarded: Roll | None = None
    """Cold Blooded: the highest of three dice."""

    def __str__(self) -> str:
        return f"{self.roll} (dropped {self.discarded})" if self.discarded else str(self.roll)


class LeadershipTest(Frozen):
    needed: int
    attempts: tuple[Attempt, ...]
    passed: bool

    def __str__(self) -> str:
        rolled = ", re-rolled ".join(map(str, self.attempts))
        return f"{rolled}, {'passed' if self.passed else 'failed'}"


def leadership_test(
    dice: Dice,
    leadership: int,
    *,
    why: str,
    seat: int | None = None,
    modifier: int = 0,
    reroll: bool = False,
    cold_blooded: bool = False,
    double_one_passes: bool = False,
) -> LeadershipTest:
    needed = min(leadership + modifier, MAX_LEADERSHIP)
    highest_pass = max(needed, 2) if double_one_passes else needed
    attempts = [_attempt(dice, why, seat, highest_pass, cold_blooded)]
    if reroll and attempts[0].roll.total > highest_pass:
        attempts.append(_attempt(dice, f"{why}, re-roll", seat, highest_pass, cold_blooded))
    passed = attempts[-1].roll.total <= highest_pass
    return LeadershipTest(needed=needed, attempts=tuple(attempts), passed=passed)


def _attempt(dice: Dice, why: str, seat: int | None, needed: int, cold_blooded: bool) -> Attempt:
    if not cold_blooded:
        (roll,) = dice.throw(Throw(why=why, seat=seat, count=2, hoping=(2, needed))).rolls
        return Attempt(roll=roll)
    *kept, highest = sorted(dice.rolls(3, why=why, seat=seat), key=lambda roll: roll.total)
    faces = tuple(roll.total for roll in kept)
    return Attempt(roll=Roll(total=sum(faces), faces=faces, own=highest.own), discarded=highest)
