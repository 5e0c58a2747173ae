"""What the scenarios that turn on a single combat share: its fighters, and a champion's odds."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from bot.errors import Refusal
from bot.rosters.model import Entry
from bot.rules.combat import (
    EXAMPLE,
    MAX_LINE,
    Fighter,
    Rules,
    entry_line,
    exact_odds,
    fighter_from_entry,
    left_out,
    percent,
    read_fighter,
)
from bot.scenarios.fields import Text
from bot.wording import listed, shorten

MAX_MATCH_UPS = 36
_MAX_NAME = 32

Candidate = tuple[str, Fighter | None]
"""A name, and the fighter if a roster says enough of him."""


def listed_fighter(entry: Entry, rules: Rules, *, champion: bool = False) -> Fighter | None:
    with suppress(Refusal):
        return fighter_from_entry(entry, rules, champion=champion)
    return None


def fighter_field(key: str, label: str, known: Fighter | None, partly: str = "") -> Text:
    """`partly` is what a roster says of a fighter whose stats it does not give."""
    hint = f"The list gives only: {partly}" if partly and not known else "Main weapon first"
    default = known.line() if known else ""
    return Text(key, label, EXAMPLE, default, long=True, limit=MAX_LINE, hint=hint)


def entry_field(
    key: str, label: str, entry: Entry, rules: Rules, *, champion: bool = False
) -> Text:
    known, partly = listed_fighter(entry, rules, champion=champion), ""
    if not known:
        with suppress(Refusal):
            partly = entry_line(entry, rules, champion=champion)
    return fighter_field(key, label, known, partly)


def typed_fighter(label: str, line: str, rules: Rules) -> Fighter:
    try:
        return read_fighter(line, rules)
    except Refusal as refusal:
        raise Refusal(f"{label}: {refusal}") from None


def introduce(fighter: Fighter, name: str) -> str:
    """What he fights with, and whatever will play no part."""
    return " ".join([f"{name}: {fighter.but(unknown=()).line()}.", *left_out(fighter)])


def odds_lines(own: Sequence[Candidate], enemies: Sequence[Candidate], terms: str) -> Iterator[str]:
    """Each candidate's chance against each enemy. It is slow, so it belongs in a `Reckoning`.

    What is left out is named for one's own side alone, since the enemy's roster is private.
    """
    ours, theirs = _known(own), _known(enemies)
    yield f"The chance to win. {terms}"
    shown = max(1, MAX_MATCH_UPS // max(1, len(theirs)))
    for name, fighter in ours[:shown]:
        chances = (f"{_chance(fighter, foe)} v {enemy}" for enemy, foe in theirs[:MAX_MATCH_UPS])
        yield f"• {name}: {', '.join(chances)}"
    if len(ours) > shown:
        yield f"For {listed(name for name, _ in ours[shown:])}, use /duel."
    if blank := [shorten(name, _MAX_NAME) for name, fighter in (*own, *enemies) if not fighter]:
        yield f"No stats are known for {listed(blank)}."
    if unknown := {item for _, fighter in ours for item in fighter.unknown}:
        yield f"Not known, so left out: {shorten(listed(sorted(unknown)), 600)}."


def has_odds(own: Sequence[Entry], enemies: Sequence[Entry]) -> bool:
    """A quick test of whether the rosters give anything to reckon with."""
    return all(any(entry.profile.ws for entry in side) for side in (own, enemies))


def _known(candidates: Sequence[Candidate]) -> list[tuple[str, Fighter]]:
    return [(shorten(name, _MAX_NAME), fighter) for name, fighter in candidates if fighter]


def _chance(fighter: Fighter, foe: Fighter) -> str:
    try:
        return percent(exact_odds(fighter, foe).first)
    except Refusal:
        return "unknown"
