"""An entry of a written list, while the lines beneath it are still being read."""

import re
from dataclasses import dataclass, field

from bot.rosters import tokens
from bot.rosters.lines import Line, read_line
from bot.rosters.model import Entry, Mount, MountKind, Role, UnitChampion
from bot.rosters.options import holding, tagged, understood, with_option, with_options
from bot.rosters.words import bare, mount_kind
from bot.wording import read_number

FIELDS = {
    "weapons": r"weapons?",
    "armour": r"armou?r",
    "gear": r"gear|items|injuries|mutations",
    "rules": r"(?:special )?rules|skills|spells|prayers",
    "options": r"equipment|options|upgrades|selections|weapons (?:and )?armou?r|stats|profile"
    r"|command|troop type|role",
    "mount": r"mount",
    "champion": r"(?:unit )?champion",
    "type": r"type",
    "experience": r"(?:starting )?(?:xp|exp|experience)",
    "cost": r"cost|points|price",
    "count": r"count|models|number|size",
}
_PRICE = re.compile(rf" ?[(\[]?\+?(?<![\w.])({tokens.NUMBER}) ?{tokens.MONEY}[)\]]?", re.IGNORECASE)
_SEVERAL = re.compile(r"(\d{1,4}) ?[x×] (.+)")
_PLURAL = re.compile(r"\b\w+(?:men|[^aiosu]s)(?: of |$)")


def field_named(key: str) -> str | None:
    return next((name for name, keys in FIELDS.items() if re.fullmatch(keys, bare(key))), None)


@dataclass
class Draft:
    line: Line
    entry: Entry
    extras: float = 0
    """The prices on the lines beneath it."""
    members: list[tuple[int, str]] = field(default_factory=list)
    """Options such as `20x Spearman`, which may be its models."""

    @classmethod
    def of(cls, line: Line, role: Role | None) -> "Draft":
        entry = Entry(name=line.name, type=line.type, role=role)
        # "BSB" and "General" are names too; "Banner" or "Unit" alone says nothing.
        named = tagged(entry, line.type or line.name)
        if named and (named.leader or named.bsb):
            entry = named
        elif re.search(r"\b(?:bsb|battle standard bearer)\b", bare(line.name)):
            entry = entry.but(bsb=True)
        draft = cls(line, entry)
        draft.take([*line.figures, *line.options])
        return draft

    def take(self, options: list[str]) -> None:
        for option in options:
            price = _PRICE.search(option)
            option, mount = _PRICE.sub("", option).strip(), self.entry.mount
            several = _SEVERAL.fullmatch(option)
            if several and self._resembles(several[2]):
                self.members.append((int(several[1]), several[2]))
                continue
            if several and int(several[1]) > 1 and not understood(self.entry, option):
                self.members.append((0, several[2]))
            self.entry = with_option(self.entry, option)
            if price and self.entry.mount and self.entry.mount is not mount:
                self._change(mount=self.entry.mount.but(points=read_number(price[1])))

    def take_figures(self, line: Line) -> None:
        """A line without a name: `145 gold crowns (3 models)`."""
        for figure in ("cost", "each", "number", "count"):
            if getattr(self.line, figure) is None:
                setattr(self.line, figure, getattr(line, figure))
        self.line.counted |= line.counted
        self.take([*line.figures, *line.options])

    def take_item(self, text: str) -> None:
        """A line beneath the entry: `- Shield 5`, `• 4x Rider [20 pts]: Spear`."""
        item = read_line(text)
        if not item.name:
            return self.take_figures(item)
        if item.number is not None and re.search(r"\blevel\b", text, re.IGNORECASE):
            return self.take(tokens.split(text))
        self.extras += item.cost or item.number or 0
        if item.number is not None:
            text = re.sub(rf"[ :–-]+{tokens.NUMBER}$", " " + f"{item.number} pts", text)
        return self.take(tokens.split(text, ",:"))

    def take_field(self, name: str, value: str) -> None:
        items = [item for item in tokens.split(value, ",;") if item.strip("-–—")]
        match name:
            case "weapons" | "armour" | "gear" | "rules":
                self.entry = holding(self.entry, name, *items)
            case "mount" | "champion" if items:
                self._take_companion(name, value)
            case "type":
                self._change(type=value or None)
            case "experience":
                self.take([f"{value} XP"] if value.isdecimal() else items)
            case "cost":
                self.take_figures(read_line(f"{value} pts" if value[-1:].isdigit() else value))
            case "count":
                self.take_figures(read_line(f"{value} models"))
            case _:
                self.take(items)

    def finished(self, *, each: bool, add_extras: bool) -> Entry:
        """`each` reads an unmarked number as one model's cost."""
        line, count = self.line, self._count()
        points, one = line.cost, line.each
        if points is None and one is None and line.number is not None:
            extras = self.extras
            points, one = (None, line.number + extras) if each else (line.number + extras, None)
        elif points is not None and add_extras:
            points += self.extras
        if points is None and one is not None:
            points = one * count if count else None if line.each or line.counted else one
        return self.entry.but(count=count, points=points)

    def _count(self) -> int | None:
        if self.line.counted:
            return self.line.count
        if self.entry.is_character or self.entry.role == Role.HIRED_SWORD:
            return 1
        if self.members:
            return sum(count for count, _ in self.members) or None
        # "Spearmen" with no number beside it is not one model.
        several = not self.entry.type and _PLURAL.search(bare(self.entry.name))
        return None if several and not self.entry.leader and not self.entry.bsb else 1

    def _resembles(self, name: str) -> bool:
        def stems(text: str) -> set[str]:
            return {re.sub(r"m[ae]n$|ves$|f$|e?s$|e$", "", word) for word in bare(text).split()}

        known = understood(self.entry, name)
        kit = known and (known.weapons, known.armour) != (self.entry.weapons, self.entry.armour)
        own = stems(self.entry.type or self.entry.name)
        return stems(name) <= own if kit else bool(stems(name) & own - {"of", "th"})

    def _take_companion(self, field: str, value: str) -> None:
        line = read_line(value)
        name = line.name or field.title()
        profile = with_options(Entry(name=name), line.figures).profile
        if field == "champion":
            return self._change(champion=UnitChampion(name=name, profile=profile))
        said = [bare(word) for word in (*line.options, line.type or "")]
        kind = next((kind for kind in MountKind if kind in said), None)
        kind = kind or (None if "kind unknown" in said else mount_kind(name))
        points = line.number if line.cost is None else line.cost
        return self._change(mount=Mount(name=name, kind=kind, points=points, profile=profile))

    def _change(self, **changes: object) -> None:
        self.entry = self.entry.but(**changes)
