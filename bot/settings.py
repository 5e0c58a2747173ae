"""The host's settings, from the environment or `.env`."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import platformdirs
from dotenv import dotenv_values

from bot.errors import Refusal, require


@dataclass(frozen=True)
class Settings:
    token: str = field(repr=False)
    database: Path
    guild: int | None

    @classmethod
    def read(cls) -> Self:
        try:
            saved = dotenv_values(".env", encoding="utf-8-sig")
        except (UnicodeError, OSError) as error:
            raise Refusal("Cannot read .env. It must be a readable file in UTF-8.") from error
        in_file = {name.upper(): value for name, value in saved.items()}

        def setting(name: str) -> str:
            return (os.environ.get(name) or in_file.get(name) or "").strip()

        guild = setting("GRUDGEKEEPER_GUILD")
        require(guild.isdecimal() or not guild, "GRUDGEKEEPER_GUILD must be a server's numeric id.")
        default = platformdirs.user_data_path("grudgekeeper") / "grudgekeeper.db"
        return cls(
            token=setting("DISCORD_TOKEN"),
            database=Path(setting("GRUDGEKEEPER_DATABASE") or default).expanduser(),
            guild=int(guild) if guild else None,
        )
