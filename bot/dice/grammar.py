"""The grammar of dice notation, for text in lower case with single spaces and plain signs.

    expression = sum | dice step+
    sum        = product (("+" | "-") product)*
    product    = factor ("*" factor)*
    factor     = "-" factor | count | dice KEEP
    count      = NUMBER | "(" expression ")" | dice
    dice       = count? DIE

It is read by descent because a parser generator is too slow to beat `d20` on a new expression.
"""

import re

from bot.dice.terms import Arithmetic, Pool, Step, Sum, Term
from bot.errors import Refusal
from bot.wording import shorten

EXAMPLES = "Try 2D6+3, 3D6kh2 or 10D6 4+."

_NUMBER = re.compile(r"([0-9]+) ?")
_DIE = re.compile(r"d ?([0-9]+) ?")
_KEEP = re.compile(r"k ?([hl]) ?([0-9]*) ?")
_TARGET = re.compile(r"(?:([0-9]+) ?\+|(?:> ?=|t) ?([0-9]+)\+?) ?")
_REROLL = re.compile(r"rr ?(1(?![0-9]| ?\+))? ?")  # In `rr 1+`, the 1 is the next target.
_SAVE = re.compile(r"(?:sv|save|ward) ?")
_PLUS_OR_MINUS = re.compile(r"([-+]) ?")
_MINUS, _TIMES, _OPEN, _CLOSE = (re.compile(rf"\{sign} ?") for sign in "-*()")


def read(notation: str) -> Term:
    reader = _Reader(notation)
    term = reader.expression()
    if reader.at < len(notation):
        raise reader.stuck()
    return term


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0

    def stuck(self) -> Refusal:
        if rest := self.text[self.at :]:
            return Refusal(f"I cannot read the dice from “{shorten(rest, 30)}” on. {EXAMPLES}")
        return Refusal(f"“{shorten(self.text, 30)}” stops short. {EXAMPLES}")

    def expression(self) -> Term:
        term = self._product()
        if isinstance(term, Sum) and term.keep is None and (step := self._step()):
            return Pool(term.count, term.sides, (step, *iter(self._step, None)))
        while sign := self._take(_PLUS_OR_MINUS):
            term = Arithmetic(term, sign[1], self._product())
        return term

    def _product(self) -> Term:
        term = self._factor()
        while self._take(_TIMES):
            term = Arithmetic(term, "*", self._factor())
        return term

    def _factor(self) -> Term:
        term: Term
        if self.text.startswith("d", self.at):
            term = 1
            if not _DIE.match(self.text, self.at):
                raise self.stuck()
        elif number := self._take(_NUMBER):
            term = int(number[1])
        elif self._take(_OPEN):
            term = self.expression()
            if not self._take(_CLOSE):
                raise self.stuck()
        elif self._take(_MINUS):
            return Arithmetic(0, "-", self._factor())
        else:
            raise self.stuck()
        while die := self._take(_DIE):
            if keep := self._take(_KEEP):
                return Sum(term, int(die[1]), int(keep[2] or 1), lowest=keep[1] == "l")
            term = Sum(term, int(die[1]))
        return term

    def _step(self) -> Step | None:
        if not (target := self._take(_TARGET)):
            return None
        reroll = self._take(_REROLL)
        save = self._take(_SAVE)
        reroll = reroll or self._take(_REROLL)
        return Step(
            int(target[1] or target[2]),
            reroll=("rr1" if reroll[1] else "rr") if reroll else "",
            save=bool(save),
        )

    def _take(self, token: re.Pattern[str]) -> re.Match[str] | None:
        if match := token.match(self.text, self.at):
            self.at = match.end()
        return match
