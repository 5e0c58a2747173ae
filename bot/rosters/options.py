"""What one option on a list says about its entry."""

import re
from collections.abc import Iterable
from typing import Any

from bot.rosters import tokens
from bot.rosters.model import Entry, Mount, Role, UnitChampion
from bot.rosters.words import bare, is_a, mount_kind, troop_type_named, vocabulary
from bot.wording import read_number

MAX_OPTIONS = 200

_TAGS: dict[str, dict[str, Any]] = {
    "leader": {"leader": True},
    "general": {"leader": True},
    "army general": {"leader": True},
    "bsb": {"bsb": True},
    "battle standard": {"bsb": True},
    "battle standard bearer": {"bsb": True},
    "army standard bearer": {"bsb": True},
    "standard": {"standard": True},
    "standard bearer": {"standard": True},
    "banner": {"standard": True},
    "no standard": {"standard": False},
    "musician": {"musician": True},
    "no musician": {"musician": False},
    "full command": {"standard": True, "musician": True, "champion": UnitChampion(name="Champion")},
    "animal": {"animal": True},
    "large": {"large": True},
    "no xp": {"gains_experience": False},
    "no experience": {"gains_experience": False},
    "half casualty": {"casualty_weight": 0.5},
    "on foot": {},
    **{role.value: {"role": role} for role in Role},
}
_MISSES = re.compile(r"miss(?:es)? (\d{1,3}) games?", re.IGNORECASE)
_WEIGHT = re.compile(rf"casualty weight ({tokens.NUMBER})", re.IGNORECASE)
_RIDING = re.compile(r"(?:mounted on|riding|rides|on) (?:an? )?(.+)", re.IGNORECASE)


def with_options(entry: Entry, options: Iterable[str]) -> Entry:
    for option in options:
        entry = with_option(entry, option)
    return entry


def with_option(entry: Entry, option: str) -> Entry:
    return understood(entry, option) or holding(entry, "gear", option)


def tagged(entry: Entry, option: str) -> Entry | None:
    """The entry with a word such as `general` or `musician` applied, if that is what this is."""
    changes = _TAGS.get(bare(option))
    return None if changes is None else entry.but(**changes)


def understood(entry: Entry, option: str) -> Entry | None:
    """The entry with this option applied, or None if it is nothing that we know."""
    if (known := _figures(entry, option) or tagged(entry, option)) is not None:
        carried = re.search(r"\[([^\[\]]*[^\W\d]{4}[^\[\]]*)\]", option)
        return holding(known, "gear", carried[1]) if carried else known
    if troop_type := troop_type_named(option):
        return entry.but(troop_type=troop_type)
    words = vocabulary()
    ridden = match[1] if (match := _RIDING.fullmatch(option)) else option
    if kind := mount_kind(ridden):
        return entry.but(mount=Mount(name=ridden, kind=kind))
    marked = re.match(r"(.+?) ?\(champion\)", option, re.IGNORECASE)
    if (marked or is_a(option, words.champions)) and not entry.is_character:
        name = marked[1] if marked else re.sub(r"^1x | ?[(\[].*", "", option)
        return entry.but(champion=UnitChampion(name=name))
    for field, kinds in (("weapons", words.weapons), ("armour", words.armour)):
        if is_a(option, kinds):
            return holding(entry, field, option)
    if any(f" {rule}" in f" {bare(option)}" for rule in words.rules):
        return holding(entry, "rules", option)
    return None


def holding(entry: Entry, field: str, *items: str) -> Entry:
    # One item past the limit is kept, so that the list is refused and not silently cut.
    held = (*getattr(entry, field), *filter(None, items))[: MAX_OPTIONS + 1]
    return entry.but(**{field: held})


def _figures(entry: Entry, option: str) -> Entry | None:
    if (stats := tokens.STAT.findall(option)) and not tokens.STAT.sub("", option).strip(" ,/"):
        return entry.but(profile=tokens.merged(entry.profile, tokens.profile_of(stats)))
    if match := tokens.EXPERIENCE.fullmatch(option):
        return entry.but(experience=int(match[1] or match[2]))
    if match := _MISSES.fullmatch(option):
        return entry.but(misses_games=int(match[1]))
    if match := _WEIGHT.fullmatch(option):
        return entry.but(casualty_weight=read_number(match[1]))
    return None
