"""The odds of a Leadership test, typed as `Ld 8 -1 rr cold blooded`."""

import re
from dataclasses import dataclass

from bot.dice.notation import split_label
from bot.dice.odds import Odds, ways_of
from bot.dice.terms import Sum
from bot.errors import Refusal, require
from bot.rules.leadership import MAX_LEADERSHIP
from bot.wording import signed

_TEST = re.compile(
    r"(?:ld|leadership) ?(?P<leadership>[0-9]{1,2}) ?(?P<modifier>[-+] ?[0-9]{1,2})?"
    r"(?:[ ,]*(?:(?P<reroll>rr|re-?roll)|(?P<cold_blooded>cb|cold(?:[- ]?blooded)?)))*"
)


@dataclass(frozen=True)
class LeadershipQuestion:
    leadership: int
    modifier: int = 0
    reroll: bool = False
    cold_blooded: bool = False
    label: str = ""

    @property
    def text(self) -> str:
        modifier = f" {signed(self.modifier)}" if self.modifier else ""
        rules = ", re-roll" * self.reroll + ", Cold Blooded" * self.cold_blooded
        return f"Ld {self.leadership}{modifier}{rules}"

    def odds(self) -> Odds:
        """As for a pool, the result counts successes: 1 is a pass."""
        needed = min(self.leadership + self.modifier, MAX_LEADERSHIP)
        totals = ways_of(Sum(3, 6, keep=2, lowest=True) if self.cold_blooded else Sum(2, 6))
        attempts = 2 if self.reroll else 1
        failing = sum(ways for total, ways in totals.items() if total > needed) ** attempts
        everything = sum(totals.values()) ** attempts
        counts = {0: failing, 1: everything - failing}
        return Odds({passes: ways for passes, ways in counts.items() if ways}, everything)


def read_question(text: str) -> LeadershipQuestion | None:
    """None where the text is not about Leadership."""
    notation, label = split_label(text)
    if not notation.startswith(("ld", "leadership")):
        return None
    if not (match := _TEST.fullmatch(notation)):
        raise Refusal("Write a Leadership test as Ld 8, or Ld 8 -1 rr cold blooded.")
    leadership = int(match["leadership"])
    require(1 <= leadership <= MAX_LEADERSHIP, f"Leadership is from 1 to {MAX_LEADERSHIP}.")
    modifier = int((match["modifier"] or "0").replace(" ", ""))
    return LeadershipQuestion(
        leadership, modifier, bool(match["reroll"]), bool(match["cold_blooded"]), label
    )
