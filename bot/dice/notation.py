"""Reading dice as wargamers write them, and holding them to the limits."""

from functools import lru_cache

from bot.dice.grammar import EXAMPLES, read
from bot.dice.terms import D66, Arithmetic, Expression, Pool, Special, Sum, Term, bounds
from bot.errors import Refusal, require
from bot.frozen import one_line

MAX_CHARACTERS = 200
MAX_DICE = 1000
MAX_SIDES = 1000
MAX_STEPS = 10

_PLAIN_SIGNS = str.maketrans({"×": "*", "x": "*", "−": "-", "–": "-", "≥": ">=", "≤": "<="})
_PRINTED_SIGNS = str.maketrans({"*": "×", "-": "−", "d": "D"})


def split_label(text: str) -> tuple[str, str]:
    """The notation, in lower case and plain signs, and the label after its `#`."""
    if len(text) > MAX_CHARACTERS:
        raise Refusal(f"That is over the limit of {MAX_CHARACTERS} characters.")
    notation, _, label = one_line(text).partition("#")
    return notation.strip().lower().translate(_PLAIN_SIGNS), label.strip()


@lru_cache(maxsize=256)
def parse(text: str) -> Expression:
    """Whatever this returns is inside the limits, however its dice land."""
    notation, label = split_label(text)
    if not notation:
        raise Refusal(f"Say which dice to roll. {EXAMPLES}")
    if "<" in notation or notation.startswith(("ld", "leadership")):
        raise Refusal("To roll under a number, use /leadership. For its odds, write Ld 7.")
    if notation in ("scatter", "artillery"):
        return Expression(Special(notation), notation, label)
    term = read(notation)
    if not (dice := _most_dice(term)):
        raise Refusal(f"There are no dice in that. {EXAMPLES}")
    if dice > MAX_DICE:
        raise Refusal(f"That can come to more than the limit of {MAX_DICE:,} dice.")
    return Expression(term, notation.translate(_PRINTED_SIGNS).replace("warD", "ward"), label)


def _most_dice(term: Term) -> int:
    """Checks each handful on the way. Re-rolls and later steps pick up the same dice again."""
    if isinstance(term, int):
        return 0
    if isinstance(term, Arithmetic):
        return _most_dice(term.left) + _most_dice(term.right)
    fewest, most = bounds(term.count)
    require(fewest >= 0, "The number of dice could come out below zero.")
    require(most, "Roll at least one die.")
    if not 1 <= term.sides <= MAX_SIDES:
        raise Refusal(f"A die has from 1 to {MAX_SIDES:,} sides.")
    if isinstance(term, Pool):
        _check_steps(term)
    elif term.keep is not None:
        _check_kept(term, term.keep, most)
    return most + _most_dice(term.count)


def _check_kept(dice: Sum, keep: int, rolled: int) -> None:
    require(dice.sides != D66, "A D66 is read as tens and units, so none can be dropped.")
    require(keep, "Keep at least one die.")
    require(keep <= rolled, "That keeps more dice than it rolls.")


def _check_steps(pool: Pool) -> None:
    require(pool.sides != D66, "A D66 is read as tens and units, so it takes no target.")
    require(len(pool.steps) <= MAX_STEPS, f"A chain has at most {MAX_STEPS} steps.")
    for step in pool.steps:
        require(step.target, "A target is 1 or more.")
        # A save that cannot be made is no save, but any other such target is a slip.
        require(
            step.save or step.target <= pool.sides,
            f"A target is for each die, and no D{pool.sides} shows {step.target} or more.",
        )
