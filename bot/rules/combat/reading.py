"""Fighters from typed lines and from rosters."""

import re
from dataclasses import dataclass, field
from typing import get_args

from bot.errors import Refusal, require
from bot.frozen import one_line
from bot.rosters.model import Entry, MountKind, Profile, TroopType
from bot.rules.combat.fighter import Fighter, Model
from bot.rules.combat.kit import Kit
from bot.rules.combat.phrases import stat_label, understand
from bot.rules.combat.record import Part
from bot.rules.combat.tables import Item, Rules, Stat, edition
from bot.wording import listed, shorten

EXAMPLE = "WS4 S3 T3 W1 I4 A1, sword, light armour"
MAX_LINE = 2000
MAX_STAT = 10
_MAX_NAME = 60

_STAT = re.compile(r"(?<![^\W\d])(?<!['’])(ws|bs|ld|[mstwia]) ?[:=]? ?(-?\d+)(?![\d+])", re.I)
_BARE_PROFILE = re.compile(r"(?<![\w+-])\d+(?: \d+){8}(?![\w+])")
_OTHER_MODEL = re.compile(
    r"(?:(?P<team>beasts|crew)|(?:mounted on|on|riding|rides|mount)(?: an?)?)\b:? ?", re.I
)
_MOUNT_AHEAD = re.compile(r"(?<!mounted) (?=(?:mounted on|on|riding) )", re.I)
_MAGIC_WEAPON = re.compile(r"(magic(?:al)? [a-z ]+?) ?\((.+)\)", re.I)
_FULL: tuple[Stat, ...] = ("ws", "s", "t", "w", "i", "a")
_ATTACKS_ONLY: tuple[Stat, ...] = ("ws", "s", "i", "a")
_LEAST = {"a": 1, "ld": 2}
_NEEDED = {
    MountKind.STEED: _ATTACKS_ONLY,
    MountKind.MONSTER: _FULL,
    MountKind.CHARIOT: ("s", "t", "w"),
}
# A Mordheim list seldom spells out the rules that come with a warrior's type.
_RACES = re.compile(r"\b(dwarf|troll slayer|vampire|zombie|dire wolf|orc|goblin|possessed)s?\b")
_LARGE = (TroopType.MONSTROUS_INFANTRY, TroopType.MONSTROUS_BEAST, TroopType.MONSTER)


def read_fighter(line: str, rules: Rules) -> Fighter:
    """Read `Captain: WS5 S4 T4 W2 I5 A3, lance, 5+ ward, on Pegasus (WS3 S4 T4 W3 I4 A2)`."""
    reader = _Reader(rules)
    reader.read(line)
    return _checked(reader.fighter())


def fighter_from_entry(
    entry: Entry, rules: Rules, extra: str = "", *, champion: bool = False
) -> Fighter:
    """An entry, or its unit's champion. Stats and weapons in `extra` come before the list's."""
    return _checked(_from_entry(entry, rules, extra, champion))


def entry_line(entry: Entry, rules: Rules, *, champion: bool = False) -> str:
    """All that a list says of a fighter, to prefill a form, even if stats are missing."""
    return _from_entry(entry, rules, "", champion).line()


@dataclass
class _Draft:
    name: str = ""
    stats: dict[str, int] = field(default_factory=dict)
    kit: list[str] = field(default_factory=list)

    def fill(self, name: str, profile: Profile) -> None:
        self.name = self.name or name
        self.stats = profile.model_dump(exclude_none=True) | self.stats

    def model(self) -> Model:
        name = shorten(self.name, _MAX_NAME)
        return Model(name=name, profile=Profile(**self.stats), kit=tuple(self.kit))


class _Reader:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.rider = _Draft()
        self.others: dict[Part, _Draft] = {}
        self.mount_kind: MountKind | None = None
        self.unknown: list[str] = []

    def read(self, line: str) -> None:
        require(len(line) <= MAX_LINE, f"A fighter takes at most {MAX_LINE:,} characters.")
        for piece in _pieces(one_line(line.replace("\n", ","))):
            ahead = _MOUNT_AHEAD.search(piece)
            if ahead and _has_stats(piece[ahead.end() :]) and not _OTHER_MODEL.match(piece):
                self._read_piece(piece[: ahead.start()])
                piece = piece[ahead.end() :]
            self._read_piece(piece)

    def _read_piece(self, piece: str) -> None:
        lead = _OTHER_MODEL.match(piece)
        second_profile = piece[:1].isalpha() and len(_STAT.findall(piece)) >= 3
        if lead and _has_stats(piece):
            part = Part(lead["team"].lower()) if lead["team"] else Part.MOUNT
            self._read_other(part, piece[lead.end() :])
        elif second_profile and "ws" in self.rider.stats and not _STAT.match(piece):
            self._read_other(Part.MOUNT, piece)
        else:
            self._read_own(self.rider, piece)

    def _read_other(self, part: Part, text: str) -> None:
        require(part not in self.others, f"The {part} is given twice.")
        draft = self.others[part] = _Draft()
        outside, _, inside = text.partition("(")
        if _has_stats(outside):
            self._read_own(draft, outside)
        else:
            draft.name = outside.strip(" :")
        inside, _, after = inside.rpartition(")") if ")" in inside else (inside, "", "")
        for piece in _pieces(f"{inside},{after}"):
            if part is Part.MOUNT and piece.lower() in tuple(MountKind):
                self.mount_kind = MountKind(piece.lower())
            else:
                self._read_own(draft, piece)

    def _read_own(self, draft: _Draft, piece: str) -> None:
        piece = _BARE_PROFILE.sub(_labelled, piece)
        first = _STAT.search(piece)
        if not first or (draft.stats and first.start()):
            self.add(draft, piece)
            return
        for stat, value in _STAT.findall(piece):
            stat = stat.lower()
            require(stat not in draft.stats, f"{stat_label(stat)} is given twice.")
            draft.stats[stat] = int(value)
        before = piece[: first.start()].strip(" (")
        if draft is self.rider and not before.endswith(":") and understand(before, self.rules):
            self.add(draft, before)
        draft.name = draft.name or before.strip(" :")
        rest = _STAT.sub("", piece[first.start() :]).strip(" /|:.")
        if "(" in piece[: first.start()]:
            rest = rest.removesuffix(")")
        for phrase in _pieces(rest):
            self.add(draft, phrase)

    def add(self, draft: _Draft, phrase: str) -> None:
        if items := understand(phrase, self.rules):
            for item in items:
                owner = self.rider if "barding" in item.traits else draft
                # Two swords are two weapons and two +1 S add up, but a rule named twice is one.
                if item.grip or item.adds or item.name[0] in "+-" or item.name not in owner.kit:
                    owner.kit.append(item.name)
        elif (magic := _MAGIC_WEAPON.fullmatch(phrase)) and understand(magic[1], self.rules):
            if magic[1].split()[1].lower() != "weapon":
                self.add(draft, magic[1])
            for effect in _pieces(magic[2]):
                known = understand(f"magic weapon ({effect})", self.rules)
                self.add(draft, f"magic weapon ({effect})" if known else effect)
        elif (shown := shorten(phrase, _MAX_NAME)) not in self.unknown:
            self.unknown.append(shown)

    def fighter(self) -> Fighter:
        others = {part: draft.model() for part, draft in self.others.items()}
        mount = others.get(Part.MOUNT)
        if mount:
            name = " ".join(re.sub(r"[,;()\[\]]", " ", _STAT.sub(" ", mount.name)).split())
            mount = mount.but(name=name or "mount")
        return Fighter(
            rules=self.rules,
            rider=self.rider.model(),
            mount=mount,
            mount_kind=self._kind_of(mount) if mount else None,
            beasts=others.get(Part.BEASTS),
            crew=others.get(Part.CREW),
            unknown=tuple(self.unknown),
        )

    def _kind_of(self, mount: Model) -> MountKind:
        if self.rules is Rules.MORDHEIM:
            return MountKind.STEED
        as_one = edition(self.rules).monstrous_cavalry
        if as_one and "monstrous cavalry" in (*self.rider.kit, *mount.kit):
            return MountKind.STEED
        if self.mount_kind:
            return self.mount_kind
        if "chariot" in mount.name.lower() or len(self.others) > 1:
            return MountKind.CHARIOT
        return MountKind.MONSTER if (mount.profile.w or 1) > 1 else MountKind.STEED


def _pieces(text: str) -> list[str]:
    """Split at the commas and semicolons that are outside brackets."""
    pieces, depth = [""], 0
    for letter in text:
        depth = max(0, depth + (letter in "([") - (letter in ")]"))
        if letter in ",;" and not depth:
            pieces.append("")
        else:
            pieces[-1] += letter
    return [piece.strip() for piece in pieces if piece.strip()]


def _has_stats(text: str) -> bool:
    return bool(_STAT.search(text) or _BARE_PROFILE.search(text))


def _labelled(numbers: re.Match[str]) -> str:
    return " ".join(map("".join, zip(Profile.model_fields, numbers[0].split(), strict=True)))


def _from_entry(entry: Entry, rules: Rules, extra: str, champion: bool) -> Fighter:
    reader = _Reader(rules)
    reader.read(extra)
    who = entry.champion if champion else entry
    if who is None:
        raise Refusal(f"{entry.name} has no champion.")
    reader.rider.fill(who.name, who.profile)

    phrases = [*entry.weapons, *entry.armour, *entry.gear, *entry.rules, *_implied(entry, rules)]
    if mount := entry.mount:
        profile = mount.profile
        if rules is not Rules.MORDHEIM and (profile.s or Part.MOUNT in reader.others):
            reader.others.setdefault(Part.MOUNT, _Draft()).fill(mount.name, profile)
            reader.mount_kind = reader.mount_kind or mount.kind
        elif Part.MOUNT not in reader.others:
            # With no stats it cannot fight, which the player must be told.
            if mount.kind is MountKind.STEED or rules is Rules.MORDHEIM:
                phrases.append("mounted")
            reader.unknown.append(shorten(f"{mount.name} (no stats)", _MAX_NAME))
        phrases = [phrase for phrase in phrases if phrase != mount.name]
    # Everybody has a hand weapon, so listing it beside another does not make a pair.
    issued = [phrase for phrase in phrases if phrase.casefold().rstrip("s") == "hand weapon"]
    if len(issued) == 1 and rules is not Rules.MORDHEIM:
        phrases.remove(issued[0])
    for phrase in sorted(phrases, key=lambda phrase: _preference(understand(phrase, rules))):
        reader.add(reader.rider, phrase)
    return reader.fighter()


def _implied(entry: Entry, rules: Rules) -> list[str]:
    if rules is Rules.MORDHEIM:
        races: list[str] = _RACES.findall((entry.type or "").casefold())
        return [*races, "natural weapons"] if entry.animal else races
    if entry.troop_type is TroopType.MONSTROUS_CAVALRY:
        return ["monstrous cavalry"]
    if entry.mount:
        return []
    if entry.troop_type is TroopType.CAVALRY:
        return ["mounted"]
    return ["large"] if entry.large or entry.troop_type in _LARGE else []


def _preference(items: tuple[Item, ...]) -> int:
    """A list's order says nothing, so the weapons that everybody has go last."""
    if [item.name for item in items] in (["dagger"], ["hand weapon"]):
        return 2
    return int(any("pistol" in item.traits for item in items))


def _checked(fighter: Fighter) -> Fighter:
    require(
        fighter.mount_kind is MountKind.CHARIOT or not (fighter.beasts or fighter.crew),
        "Only a chariot has beasts or a crew.",
    )
    require(
        fighter.rules is not Rules.MORDHEIM or not fighter.mount,
        "A mount does not fight in a Mordheim duel here. Type “mounted”, without its stats.",
    )
    for part, model in fighter.models().items():
        needed: tuple[Stat, ...] = _FULL if part is Part.RIDER else _ATTACKS_ONLY
        if part is Part.MOUNT and fighter.mount_kind:
            needed = _NEEDED[fighter.mount_kind]
        who = model.name or ("The fighter" if part is Part.RIDER else f"The {part}")
        missing = [stat_label(stat) for stat in needed if getattr(model.profile, stat) is None]
        require(not missing, f"{who} has no {listed(missing, 'or')}. Type stats as in: {EXAMPLE}")
        kit = Kit(model.profile, model.items(fighter.rules), Item())
        for stat in get_args(Stat):
            if (value := getattr(model.profile, stat)) is not None:
                least = _LEAST.get(stat, 0) if part is Part.RIDER else 0
                least = 1 if stat in ("s", "t", "w") and stat in needed else least
                require(
                    least <= value <= MAX_STAT and least <= kit.stat(stat) <= MAX_STAT,
                    f"{who}: {stat_label(stat)} must be from {least} to {MAX_STAT}, "
                    "effects included.",
                )
    return fighter
