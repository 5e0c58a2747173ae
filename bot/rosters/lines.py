"""One written line, taken apart: `12 Spearmen 7 Ld7`, `339 - Warboss, General`, `Mage [95 pts]`."""

import re
from dataclasses import dataclass, field

from bot.rosters import tokens
from bot.rosters.model import Entry
from bot.rosters.options import tagged, understood
from bot.rosters.tokens import MONEY, NUMBER
from bot.rosters.words import mount_kind, role_named
from bot.wording import read_number

_EACH = r"(?:each\b|ea\b\.?|apiece|per model|a model|/ ?model)"
_SUM = re.compile(rf"\([^()=]*= ?({NUMBER}) ?(?:{MONEY})? ?\)", re.IGNORECASE)
_EACH_COST = re.compile(
    rf"(?:\bat )?(?<![\w.])({NUMBER}) ?(?:{MONEY})? ?{_EACH}"
    rf"|@ ?({NUMBER}) ?(?:{MONEY})?(?: {_EACH})?",
    re.IGNORECASE,
)
_COST = re.compile(
    rf"(?<![\w.])({NUMBER}) ?{MONEY}|\b(?:cost|points|pts)[:=] ?({NUMBER})|= ?({NUMBER})"
    rf"|\[({NUMBER})\]",
    re.IGNORECASE,
)
_LEADING_COST = re.compile(rf"({NUMBER}) ?[-–—] +(?=\S)")
_LEADING_COUNT = re.compile(r"(?:(\d{1,9}) ?[x×](?: |(?=[A-Z]))|(\d{1,9}) |\? )(?=[^\d\s])")
_MODELS = re.compile(r"\b(\d{1,9}) (?:models?|strong)\b", re.IGNORECASE)
_TRAILING_COUNT = re.compile(r" [x×] ?(\d{1,9})\b")
_BARE_COSTS = re.compile(rf"(?:^|(?<= ))({NUMBER})(?: ({NUMBER}))?$")
_OTHER_COST = re.compile(
    rf"-?{NUMBER} ?(?:PL|CP|warband rating|rating|casting dice|dispel dice)\b", re.IGNORECASE
)
_LEFT_OVER = re.compile(r"[(\[{][ ,;+/]*[)\]}]|(?<=[(\[{])[ ,]+|[ ,]+(?=[)\]}])")
_NAME_END = re.compile(r"[,:;]| [-–—] | with | w/ ?|[(\[{]")
_EDGES = " ,:;-–—=·•|/"
_ANYONE = Entry(name="anyone")


@dataclass
class Line:
    name: str = ""
    type: str | None = None
    count: int | None = None
    counted: bool = False
    """Whether it gives a count, or says with `?` that there is none."""
    cost: float | None = None
    """Marked as a cost, and for all its models."""
    each: float | None = None
    number: float | None = None
    """An unmarked number after the name."""
    options: list[str] = field(default_factory=list)
    figures: list[str] = field(default_factory=list)
    """Its stats and experience."""

    @property
    def priced(self) -> bool:
        return (self.cost, self.each, self.number) != (None, None, None)

    @property
    def has_figures(self) -> bool:
        return self.priced or self.counted or bool(self.figures)


def read_line(text: str) -> Line:
    line = Line()
    text = _take_figures(line, _take_costs(line, _OTHER_COST.sub("", text)))
    if match := _MODELS.search(text):
        line.count, text = int(match[1]), _without(match)
    text = " ".join(_LEFT_OVER.sub("", _LEFT_OVER.sub("", text)).split()).strip(_EDGES)
    if match := _LEADING_COUNT.match(text):
        count = match[1] or match[2]
        line.count, line.counted, text = int(count) if count else None, True, text[match.end() :]
    end = _name_end(text)
    _take_name(line, text[:end])
    _take_rest(line, text[end:])
    if not line.priced and (match := _BARE_COSTS.search(line.name)):
        _take_bare(line, match)
        line.name = line.name[: match.start()].strip(_EDGES)
    line.counted |= line.count is not None
    return line


def _without(match: re.Match[str]) -> str:
    return f"{match.string[: match.start()]} {match.string[match.end() :]}"


def _number(match: re.Match[str]) -> float:
    return read_number(next(filter(None, match.groups())))


def _take_costs(line: Line, text: str) -> str:
    if match := _SUM.search(text) or _LEADING_COST.match(text):
        line.cost, text = _number(match), _without(match)
    if match := _EACH_COST.search(text):
        line.each, text = _number(match), _without(match)
    if line.cost is None and (costs := list(_COST.finditer(text))):
        # Of several, the entry's own follows an equals sign, or its name, or else is the largest.
        summed = [cost for cost in costs if cost[0].startswith("=")]
        first = costs[:1] if "," not in text[: costs[0].start()] else []
        match = (summed or first or [max(costs, key=_number)])[-1]
        line.cost = _number(match)
        text = re.sub(rf"^(.{{{match.start()}}}) +{MONEY}", r"\1", _without(match), flags=re.I)
    return text


def _take_figures(line: Line, text: str) -> str:
    stats = list(tokens.STAT.finditer(text))
    # Alone, "a 2" or "I 3" is more likely a part of a sentence.
    if len(stats) > 1 or (stats and (len(stats[0][1]) > 1 or " " not in stats[0][0])):
        line.figures.append(" ".join(stat[0] for stat in stats))
        text = tokens.STAT.sub(" ", text)
    if match := tokens.EXPERIENCE.search(text):
        line.figures.append(match[0])
        text = _without(match)
    return text


def _name_end(text: str) -> int:
    for match in _NAME_END.finditer(text):
        if not re.fullmatch(r"\d,\d", text[max(0, match.start() - 1) : match.end() + 1]):
            return match.start()
    return len(text)


def _take_name(line: Line, name: str) -> None:
    if not line.counted and (match := _TRAILING_COUNT.search(name)):
        line.count, name = int(match[1]), " ".join(_without(match).split())
    # "BSB 75 general": words after an unmarked cost are options.
    match = re.fullmatch(rf"(.+? {NUMBER}) (\D+)", name)
    if match and not line.priced and understood(_ANYONE, match[2]):
        name = match[1]
        line.options.append(match[2])
    rider, _, mount = name.partition(" on ")
    if mount_kind(mount) and not re.search(r"\d", mount):
        name = rider
        line.options.append(f"on {mount}")
    line.name, *described = re.split(r" [·|/] ", name.strip(_EDGES))
    for text in described:
        _describe(line, text)


def _take_rest(line: Line, rest: str) -> None:
    rest = rest.strip()
    while match := re.match(r"[(\[{]((?:[^()\[\]{}]|[(\[][^()\[\]]*[)\]])*)[)\]}] ?", rest):
        inner = tokens.split(match[1])
        if len(inner) == 1:
            _describe(line, inner[0])
        else:
            line.options += inner
        rest = rest[match.end() :]
    rest = re.sub(r"^(?:with |w/ ?)", "", rest.strip(_EDGES))
    if not line.priced and (match := re.search(rf" [-–—] ({NUMBER})$", f" - {rest}")):
        line.number, rest = read_number(match[1]), rest[: max(0, match.start() - 3)]
    for piece in tokens.split(rest, ",;"):
        if not line.priced and (match := _BARE_COSTS.fullmatch(piece)):
            _take_bare(line, match)
        elif not line.counted and (match := _TRAILING_COUNT.fullmatch(f" {piece}")):
            line.count = int(match[1])
        else:
            line.options += _joined(piece.strip(_EDGES))


def _joined(piece: str) -> list[str]:
    """`sword and shield` is two options, but `Ball and Chain` is one."""
    parts = re.split(r" (?:and|&|\+|[-–—]) ", piece)
    known = len(parts) > 1 and all(understood(_ANYONE, part) for part in parts)
    return parts if known else [piece] if piece else []


def _describe(line: Line, text: str) -> None:
    """Take what stands in brackets after a name: a type, a count, a role or an option."""
    if match := re.fullmatch(r"[x×]?(\d{1,9})[x×]?", text):
        if line.counted and not line.priced:
            line.cost = float(match[1])
        elif line.priced and not line.counted:
            line.count = int(match[1])
        else:
            line.name += f" {match[1]}"
    elif role := role_named(text):
        line.options.append(role.value)
    elif line.type or tagged(_ANYONE, text) or _is_equipment(text):
        line.options.append(text)
    elif not line.counted and (match := _LEADING_COUNT.match(text)) and (match[1] or match[2]):
        line.count, line.type = int(match[1] or match[2]), text[match.end() :]
    else:
        line.type = text


def _is_equipment(text: str) -> bool:
    known = understood(_ANYONE, text)
    return bool(known and (known.weapons or known.armour))


def _take_bare(line: Line, match: re.Match[str]) -> None:
    """A second column is the total if it can be; otherwise it is someone's subtotal."""
    line.number = read_number(match[1])
    total = read_number(match[2]) if match[2] else None
    if (line.count or 1) > 1 and total in (line.number, line.number * (line.count or 1)):
        line.cost, line.number = total, None
