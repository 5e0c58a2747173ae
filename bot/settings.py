"""The host's settings, from the environment or `.env`."""

import os
import re
from dataclasses import dataclass, field
from io import StringIO
from pathlib import Path
from typing import Self

import platformdirs
from dotenv import dotenv_values
from dotenv.parser import parse_stream

from bot.errors import Refusal, require
from bot.wording import listed

NAMES = ("DISCORD_TOKEN", "GRUDGEKEEPER_DATABASE", "GRUDGEKEEPER_GUILD")


@dataclass(frozen=True)
class Settings:
    token: str = field(repr=False)
    database: Path
    guild: int | None

    @classmethod
    def read(cls) -> Self:
        saved = _saved(Path(".env"))
        token, database, guild = (
            (os.environ.get(name) or saved.get(name) or "").strip() for name in NAMES
        )
        require(
            re.fullmatch(r"[!-~]*", token),
            "DISCORD_TOKEN holds a space or a curly quotation mark. Give the token alone.",
        )
        require(
            re.fullmatch(r"[0-9]{0,20}", guild), "GRUDGEKEEPER_GUILD must be a server's numeric id."
        )
        return cls(token=token, database=_path(database), guild=int(guild) if guild else None)


def _saved(file: Path) -> dict[str, str | None]:
    """A line that is passed over would start the bot on another database, so none is."""
    try:
        text = file.read_text(encoding="utf-8-sig") if file.is_file() else ""
    except (UnicodeError, OSError) as error:
        raise Refusal("Cannot read .env. It must be a readable file in UTF-8.") from error
    for binding in parse_stream(StringIO(text)):
        written, name = binding.original.string, (binding.key or "").upper()
        line = binding.original.line + written[: -len(written.lstrip()) or None].count("\n")
        # The line is not shown, since it may hold the token.
        require(
            not binding.error and (binding.value is not None or not name),
            f"Line {line} of .env is not NAME=value.",
        )
        require(
            name in NAMES or not name.startswith("GRUDGEKEEPER"),
            f"Line {line} of .env names no setting. There are {listed(NAMES)}.",
        )
    return {name.upper(): value for name, value in dotenv_values(stream=StringIO(text)).items()}


def _path(database: str) -> Path:
    if not database:
        return platformdirs.user_data_path("grudgekeeper") / "grudgekeeper.db"
    require(
        not re.search(r"[\x00-\x1f]|^[“”‘’]", database),
        "GRUDGEKEEPER_DATABASE is garbled by its quotation marks. Write the path without them.",
    )
    try:
        return Path(database).expanduser()
    except RuntimeError:
        raise Refusal("GRUDGEKEEPER_DATABASE starts with the ~ of an unknown user.") from None
