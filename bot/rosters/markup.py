"""The layout of a written list: its headings, bullets, rules and tables, as plain rows."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, Self

from bot.errors import require
from bot.frozen import one_line
from bot.rosters import tokens
from bot.rosters.reading import MAX_LINES

MAX_LINE = 25_000


class Kind(Enum):
    PLAIN = auto()
    ITEM = auto()
    HEADING = auto()
    TITLE = auto()
    FORCE = auto()
    """A builder's heading, between plus signs."""
    RULE = auto()
    PROSE = auto()


@dataclass(frozen=True)
class Row:
    text: str = ""
    kind: Kind = Kind.PLAIN
    indent: int = 0
    level: int = 0
    first: bool = False
    own_name: str = ""
    """The warrior's name, where the line above gave it."""

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)


_BULLET = re.compile(r"(?:[-–•◦·▪] ?|[*+] |(?:\. )+|\d{1,3}[.)] )(?=\S)")


def rows_of(text: str) -> list[Row]:
    lines = text.splitlines()
    require(len(lines) <= MAX_LINES, f"That is too long: a list may have {MAX_LINES:,} lines.")
    rows = list(_rows(lines))
    return [row.but(first=True) for row in rows[:1]] + rows[1:]


def _rows(lines: list[str]) -> Iterator[Row]:
    for raw in lines:
        indent = len(raw.expandtabs(4)) - len(raw.expandtabs(4).lstrip())
        text = html.unescape(tokens.hide_quoted(one_line(raw[:MAX_LINE])))
        if not text or text.startswith("```"):
            continue
        if re.fullmatch(r"[-_=*~+ ]{3,}", text):
            yield Row(kind=Kind.RULE)
        elif match := re.fullmatch(r"(#+) ?(.+)", text):
            yield Row(match[2], Kind.HEADING, level=len(match[1]))
        elif match := re.fullmatch(r"\++ ?([^+].*?) ?\++", text):
            yield Row(match[1], Kind.FORCE)
        elif match := _BULLET.match(text):
            yield Row(text[match.end() :].replace("**", ""), Kind.ITEM, indent)
        else:
            yield Row(text.replace("**", ""), Kind.PLAIN, indent)
