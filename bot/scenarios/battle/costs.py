"""A form's field for several costs."""

import re
from dataclasses import dataclass

from bot.errors import Refusal, require
from bot.scenarios.battle.army import MAX_COST
from bot.scenarios.fields import Text, Typed
from bot.wording import figure, read_number

_UNIT = re.compile(r"\s*(?:pts?|points?)\b\.?", re.IGNORECASE)
_LOOSE_HALF = re.compile(r"(?<=\d)\s+(?:½|1/2)")
_TIMES = re.compile(r"\s*[x×*]\s*", re.IGNORECASE)
_BETWEEN = re.compile(r"[\s+;]+|,(?!\d)")
_ONE_NUMBER = re.compile(r"[1-9],\d{3}|\d+,5")
_MOST_ALIKE = 20


@dataclass(frozen=True)
class Costs(Text):
    """`120 + 85`, `120, 85`, `120 85` or `2x60`, read as a tuple of costs."""

    def read(self, typed: Typed) -> tuple[float, ...]:  # type: ignore[override]
        text = _TIMES.sub("x", _LOOSE_HALF.sub("½", _UNIT.sub(" ", super().read(typed))))
        words = [word for piece in _BETWEEN.split(text) for word in _split_at_commas(piece) if word]
        return tuple(cost for word in words for cost in _costs(word) if cost)


def written(costs: tuple[float, ...]) -> str:
    return " + ".join(f"{cost:g}" for cost in costs)


def _split_at_commas(piece: str) -> list[str]:
    if re.fullmatch(r"\d+,50", piece):
        raise Refusal(f"is {piece} one cost or two? Put + between costs, and write a half as .5.")
    return [piece] if _ONE_NUMBER.fullmatch(piece) else piece.split(",")


def _costs(word: str) -> list[float]:
    *times, cost = sorted(map(read_number, word.split("x", 1)))
    require(0 <= cost <= MAX_COST, f"{figure(cost)} is not a cost from 0 to {figure(MAX_COST)}.")
    alike = times[0] if times else 1
    require(alike in range(1, _MOST_ALIKE + 1), f"write {word} as one cost for each unit.")
    return [cost] * int(alike)
