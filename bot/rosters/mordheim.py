"""Mordheim warbands as their builders save them, in YAML or JSON."""

import re
from typing import Any

from bot.errors import require
from bot.rosters import tokens
from bot.rosters.documents import Record
from bot.rosters.model import Entry, Role
from bot.rosters.options import with_options
from bot.rosters.reading import Findings
from bot.wording import read_number

SECTIONS = {
    "heros": Role.HERO,
    "heroes": Role.HERO,
    "hiredswords": Role.HIRED_SWORD,
    "henchmen": Role.HENCHMAN,
    "warriors": None,
}
_COST = re.compile(rf"[{{\[]\s*({tokens.NUMBER})\s*gc\s*[}}\]]", re.IGNORECASE)
_EXPERIENCE = re.compile(r"\[\s*(\d{1,4})\s*xp\s*\]", re.IGNORECASE)
_TYPE = re.compile(r"(.*?)\s*\(\s*(?:(\d{1,9})\s*x?\s+)?((?:[^()]|\([^()]*\))*)\)")


def read_warband(warband: Record) -> Findings:
    title = warband.text("warband", "name", "warbandname")
    named = _TYPE.fullmatch(title)
    found = Findings(
        name=named[1] if named else title,
        warband=named[3] if named else warband.text("type", "warbandtype"),
        rating=warband.whole("rating", "warbandrating"),
    )
    for key in warband:
        for warrior in warband.records(key) if key in SECTIONS else ():
            found.entries.append(_entry(warrior, SECTIONS[key]))
    return found


def _entry(warrior: Record, role: Role | None) -> Entry:
    entry = _headed(warrior.text("hero", "group")) if "name" not in warrior else _listed(warrior)
    stats = tokens.STAT.findall(warrior.text("stats"))
    hired = warrior.flag("hiredsword")
    return with_options(
        entry.but(
            role=Role.HIRED_SWORD if hired else role or entry.role,
            profile=tokens.merged(entry.profile, tokens.profile_of(stats)),
            weapons=_items(warrior, "weapons"),
            armour=_items(warrior, "armour", "armor"),
            rules=_items(warrior, "rules", "skills", "specialrules"),
            large=warrior.flag("large"),
        ),
        _items(warrior, "equipment"),
    )


def _headed(heading: str) -> Entry:
    """`Name {75GC} (5 Type) [0XP]`"""
    require(heading, "A warrior in that list has no name. Start each with “hero:” or “group:”.")
    cost, experience = _COST.search(heading), _EXPERIENCE.search(heading)
    name = _EXPERIENCE.sub("", _COST.sub("", heading)).strip()
    typed = _TYPE.fullmatch(name)
    return Entry(
        name=(typed[1] or typed[3]) if typed else name,
        type=(typed[3] or None) if typed else None,
        count=int(typed[2]) if typed and typed[2] else 1,
        points=read_number(cost[1]) if cost else None,
        experience=int(experience[1]) if experience else None,
    )


def _listed(warrior: Record) -> Entry:
    return Entry(name=warrior.text("name"))


def _items(warrior: Record, *keys: str) -> tuple[str, ...]:
    values: list[Any] = [warrior.get(key) for key in keys]
    return tuple(item for value in values if isinstance(value, str) for item in tokens.split(value))
