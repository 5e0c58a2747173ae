"""Any list in, a roster out. Formats are told apart by their content."""

import re

from bot.errors import Refusal, require
from bot.rosters.documents import load_yaml
from bot.rosters.mordheim import read_warband
from bot.rosters.reading import MAX_BYTES, TOO_LARGE, Findings, Reading
from bot.rosters.text import read_text

__all__ = ["EXAMPLE", "Reading", "read_roster"]

EXAMPLE = "Captain 60 Ld8, hero, leader; BSB 75 Ld8; 12 Spearmen 7 Ld7, unit"

_YAML = re.compile(r"^[ \t]*-[ \t]+[\"']?(?:hero|group)[\"']?:", re.MULTILINE)


def read_roster(data: bytes | str) -> Reading:
    require(len(data) <= MAX_BYTES, TOO_LARGE)
    return _read(data).reading()


def _read(data: bytes | str) -> Findings:
    try:
        text = data if isinstance(data, str) else data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("That is not text in UTF-8. Save it as UTF-8, or paste it.") from None
    require(text.strip(), "That list is empty.")
    return read_warband(load_yaml(text)) if _YAML.search(text) else read_text(text)
