"""Written lists: our plain form, the list builders' text exports, and what people type."""

import re
from dataclasses import dataclass, field
from itertools import product

from bot.errors import require
from bot.rosters import tokens
from bot.rosters.drafts import Draft, field_named
from bot.rosters.lines import Line, read_line
from bot.rosters.markup import Kind, Row, rows_of
from bot.rosters.model import Entry, Role
from bot.rosters.options import tagged, understood
from bot.rosters.reading import MAX_ENTRIES, TOO_MANY, Findings
from bot.rosters.words import bare, role_named
from bot.wording import listed, read_number

AS_WRITTEN = "As written"
NO_ROLE = "Others"

_TOTAL = re.compile(r"(?:grand |army |warband |points )?total(?: costs?| points| pts| gc| spent)?")
_TITLE = re.compile(r"roster|(?:warband|army|list)(?: name)?|title")
_RATING = re.compile(rf"(?:warband )?rating:? ({tokens.NUMBER})", re.IGNORECASE)
_BOOKKEEPING = re.compile(
    r"treasur[ey](?: chest)?|stash|gold(?: crowns)?(?: left)?|gc|remaining|left|unspent|budget"
    r"|wyrdstones?|shards|alignment|objective|sub ?total|(?:points? )?limit|total \w+|player|date"
    r"|faction|game|categories|(?:created|exported) with.*|https? .*|ro[a]?ster|main force"
)
_SHORT = 8  # Words in a name, at most. More is prose.
_ANYONE = Entry(name="anyone")


def read_text(text: str) -> Findings:
    return read_rows(rows_of(text))


def read_rows(rows: list[Row]) -> Findings:
    reader = _Reader()
    for row in rows:
        reader.read(row)
    return reader.finish()


@dataclass
class _Reader:
    found: Findings = field(default_factory=Findings)
    drafts: list[Draft] = field(default_factory=list)
    role: Role | None = None
    current: Draft | None = None
    opened_by: Row = field(default_factory=Row)
    waiting: tuple[Row, Line] | None = None
    """A name without figures. What follows shows whether it is an entry."""
    doubtful: list[tuple[int, str, Draft]] = field(default_factory=list)
    """Such names that nothing followed, and where they stood."""

    def read(self, row: Row) -> None:
        if row.kind is Kind.RULE:
            self._close()
        elif row.kind is Kind.PROSE:
            self.found.unread.append(row.text)
        elif not (self._about_the_list(row) or self._beneath_an_entry(row)):
            for piece in _entries_in(row.text):
                self._entry(row.but(text=piece))
        if re.search(r"\d ?(?:gc|gold crowns?)\b", row.text, re.IGNORECASE):
            self.found.warband = self.found.warband or ""

    def _about_the_list(self, row: Row) -> bool:
        key, colon, value = (part.strip() for part in row.text.partition(":"))
        words, found = bare(re.sub(tokens.MONEY, "", key, flags=re.IGNORECASE)), self.found
        if row.kind is Kind.TITLE or (value and _TITLE.fullmatch(words)):
            self._title(row.text if row.kind is Kind.TITLE else value)
        elif match := _RATING.match(row.text):
            found.rating = int(read_number(match[1]))
        elif _TOTAL.fullmatch(words) or re.fullmatch(r"[\d,.]+ ?/ ?[\d,.]+\D{0,7}", row.text):
            self._total(row)
        elif words == AS_WRITTEN.casefold():
            found.as_written = True
        elif self._is_section(row, key, words):
            self._close()
            self.role = role_named(words)
            if colon and read_line(value).name:
                self.read(row.but(text=value, kind=Kind.PLAIN))
        elif _BOOKKEEPING.fullmatch(words or bare(key.strip("["))) and not row.own_name:
            return row.kind is not Kind.ITEM or bool(colon)
        elif row.kind is Kind.FORCE:
            self._close()
        else:
            return False
        return True

    def _is_section(self, row: Row, key: str, words: str) -> bool:
        if not role_named(words) and words != NO_ROLE.casefold():
            return False
        # "Hero 60" is an entry, and "Heroes 600" a heading with its subtotal.
        one = words in ("hero", "lord", "henchman", "hired sword", "unit", "character", "mercenary")
        line = read_line(key)
        return row.kind is not Kind.ITEM and (
            row.kind in (Kind.HEADING, Kind.FORCE)
            or not (line.counted or line.figures or line.options or (one and line.priced))
        )

    def _title(self, text: str) -> None:
        match = re.search(rf"[ (\[–-]+({tokens.NUMBER}) ?{tokens.MONEY}[)\]]?$", text, re.I)
        if match and self.found.stated_total is None:
            self.found.stated_total = read_number(match[1])
        self.found.name = self.found.name or (text[: match.start()] if match else text)

    def _total(self, row: Row) -> None:
        line = read_line(row.text)
        number = re.search(tokens.NUMBER, row.text)
        if number:
            marked = line.cost is not None and "/" not in row.text
            self.found.stated_total = line.cost if marked else read_number(number[0])
        self._close()

    def _beneath_an_entry(self, row: Row) -> bool:
        if row.kind is Kind.HEADING or row.own_name or not (self.current or self.waiting):
            return False
        parts = [part.partition(":") for part in row.text.split(" · ")]
        names = [field_named(key) if colon else None for key, colon, _ in parts]
        # "Champion: 35 gc" is a warrior, and "Champion: Sergeant" a part of a unit.
        if names == ["champion"] and read_line(row.text).priced:
            names = [None]
        if all(names):
            draft = self._owner()
            for name, (*_, value) in zip(filter(None, names), parts, strict=True):
                draft.take_field(name, value.strip())
        elif not (line := read_line(row.text)).name:
            if row.text.startswith("(") and not line.has_figures:
                line.options = tokens.split(row.text.removeprefix("(").removesuffix(")"))
            self._owner().take_figures(line)
        elif self._is_item(row, line):
            self._owner().take_item(row.text)
        else:
            return False
        return True

    def _is_item(self, row: Row, line: Line) -> bool:
        opener = self.waiting[0] if self.waiting else self.opened_by
        known = understood(_ANYONE, line.name)
        kit = bool(known and (known.weapons or known.armour))
        if self.waiting and line.has_figures and not kit:
            return False
        if row.kind is Kind.ITEM and opener.kind is not Kind.ITEM:
            return True
        if row.indent > opener.indent and opener.kind is not Kind.HEADING:
            return True
        return (
            kit
            and not line.counted
            and not line.figures
            and len(line.name.split()) < 4
            and (not line.priced or row.kind is Kind.ITEM)
        )

    def _entry(self, row: Row) -> None:
        line = read_line(row.text)
        if row.own_name:
            line.name, line.type = row.own_name, line.name
        if not line.name or len(line.name.split()) > _SHORT or not any(map(_letter, line.name)):
            self.found.unread.append(row.text)
        elif line.has_figures and not self._is_title(row, line):
            self._close()
            self._open(row, line)
        elif self.current and self.opened_by.kind is Kind.HEADING and row.kind is not Kind.HEADING:
            self._describe(self.current, row, line)
        elif not self.drafts and not self.found.name and row.kind is Kind.HEADING and not self.role:
            self._title(row.text)
            self.waiting = row, line
        else:
            self._close()
            self.waiting = row, line

    def _is_title(self, row: Row, line: Line) -> bool:
        return row.first and row.kind is Kind.HEADING and not line.figures

    def _describe(self, draft: Draft, row: Row, line: Line) -> None:
        """Under a warrior's heading, `Leader: ...` is a rule with its text."""
        if ":" in row.text and line.options and understood(_ANYONE, line.name):
            draft.entry = tagged(draft.entry, line.name) or draft.entry
            draft.take_field("rules", line.name)
        elif not field_named(row.text):
            self.found.unread.append(row.text)

    def _owner(self) -> Draft:
        if self.waiting:
            (row, line), self.waiting = self.waiting, None
            if self.found.name == row.text:
                self.found.name = ""
            self._open(row, line)
        assert self.current
        return self.current

    def _open(self, row: Row, line: Line) -> None:
        require(len(self.drafts) < MAX_ENTRIES, TOO_MANY)
        self.current, self.opened_by = Draft.of(line, self.role), row
        self.drafts.append(self.current)

    def _close(self) -> None:
        if self.waiting:
            row, line = self.waiting
            draft = Draft.of(line, self.role)
            if row.kind is Kind.HEADING:
                self.role = None if row.level <= self.section_level else self.role
            elif draft.entry.leader or draft.entry.bsb:
                self.drafts.append(draft)
            elif row.first and not line.options:
                self._title(row.text)
            else:
                self.doubtful.append((len(self.drafts), row.text, draft))
        self.current = self.waiting = None

    section_level: int = 2

    def finish(self) -> Findings:
        self._close()
        found, drafts = self.found, self.drafts
        priced = any(draft.line.priced for draft in drafts)
        for at, text, draft in reversed(self.doubtful):
            if not priced and (self.drafts or draft.entry.role):
                drafts.insert(at, draft)
            else:
                found.unread.insert(0, text)
        _price(drafts, found)
        return found


def _letter(character: str) -> bool:
    return character.isalpha() or ord(character) > 0xFFFF


def _entries_in(text: str) -> list[str]:
    """`BSB 75 Ld8; 12 Spearmen 7 Ld7` is two entries, and `Mage 95; staff` is one."""
    pieces = tokens.split(text, ";")
    if len(pieces) == 1:
        pieces = tokens.split(text, ",")
        if not read_line(pieces[0] if pieces else "").priced or _marked(text):
            return [text]
    entries = pieces[:1]
    for piece in pieces[1:]:
        line = read_line(piece)
        known = understood(_ANYONE, line.name)
        kit = known and (known.weapons or known.armour or known.mount or known.rules)
        figured = line.priced or line.figures or (line.counted and ";" in text)
        if line.name and figured and (not kit or (line.counted and line.priced)):
            entries.append(piece)
        else:
            entries[-1] += f", {piece}"
    return entries or [text]


def _marked(text: str) -> bool:
    """A builder's export, where a line is one entry whatever its options cost."""
    return bool(re.search(rf"^\d+ ?- |[\[(]{tokens.NUMBER} ?{tokens.MONEY}", text))


def _price(drafts: list[Draft], found: Findings) -> None:
    """Where costs can be read in two ways, the stated total decides, and the player is told."""

    def entries(each: bool, add_extras: bool) -> list[Entry]:
        return [draft.finished(each=each, add_extras=add_extras) for draft in drafts]

    def adds_up(way: tuple[bool, bool]) -> bool:
        return sum(entry.points or 0 for entry in entries(*way)) == found.stated_total

    agreed = next(filter(adds_up, product((True, False), (False, True))), None)
    found.entries = entries(*agreed or (True, False))
    if agreed:
        return
    if each := [d.entry.name for d in drafts if d.line.number and (d.line.count or 1) > 1]:
        found.notes.append(
            f"The cost of {listed(each)} is taken as for each model. "
            "For a whole unit's, write pts or gc after it."
        )
    if kitted := [d.entry.name for d in drafts if d.extras and d.line.cost is not None]:
        found.notes.append(f"The cost of {listed(kitted)} is taken to include the options.")
