"""Two players roll a die each, and roll again on a tie."""

from collections.abc import Sequence

from bot.dice.source import Dice, Roll
from bot.frozen import Frozen


class RollOff(Frozen):
    rounds: tuple[tuple[Roll, Roll], ...]
    bonus: tuple[int, int] = (0, 0)
    winner: int

    def told(self, names: Sequence[str]) -> str:
        """`Ann 3, Bob 3; again, Ann 5 + 1, Bob 2`."""
        return "; again, ".join(
            ", ".join(
                f"{name} {roll} + {bonus}" if bonus else f"{name} {roll}"
                for name, roll, bonus in zip(names, rolls, self.bonus, strict=False)
            )
            for rolls in self.rounds
        )


def roll_off(dice: Dice, why: str, bonus: tuple[int, int] = (0, 0)) -> RollOff:
    rounds = []
    while True:
        first, second = dice.roll(why=why, seat=0), dice.roll(why=why, seat=1)
        rounds.append((first, second))
        if lead := first.total + bonus[0] - second.total - bonus[1]:
            return RollOff(rounds=tuple(rounds), bonus=bonus, winner=0 if lead > 0 else 1)
