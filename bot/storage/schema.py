"""Bringing a database file up to this release, or refusing it untouched."""

import sqlite3
from importlib.resources import files

from bot.errors import require

APPLICATION_ID = int.from_bytes(b"GRDG")


def migrations() -> dict[int, str]:
    folder = files("bot.storage").joinpath("migrations")
    return {int(file.name[:3]): file.read_text(encoding="utf-8") for file in folder.iterdir()}


def migrate(connection: sqlite3.Connection) -> None:
    scripts = migrations()
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    (application,) = connection.execute("PRAGMA application_id").fetchone()
    (tables,) = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()
    require(version <= max(scripts), "it was written by a newer Grudgekeeper. Upgrade this one.")
    require(application == APPLICATION_ID or not tables, "it belongs to another program.")
    connection.execute("PRAGMA journal_mode = WAL")
    if due := [scripts[number] for number in sorted(scripts) if number > version]:
        connection.executescript(
            f"BEGIN; {''.join(due)} PRAGMA user_version = {max(scripts)};"
            f"PRAGMA application_id = {APPLICATION_ID}; COMMIT;"
        )
