"""Each player's saved rosters."""

from bot.errors import require
from bot.rosters.model import Roster
from bot.storage.database import Database, Statement


class RosterStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def names(self, owner: int) -> dict[int, str]:
        return dict(
            await self._database.read(
                "SELECT id, name FROM rosters WHERE owner = ? ORDER BY key", owner
            )
        )

    async def get(self, owner: int, roster_id: int) -> Roster:
        rows = await self._database.read(
            "SELECT body FROM rosters WHERE owner = ? AND id = ?", owner, roster_id
        )
        require(rows, "You have no such roster. It may have been deleted.")
        return Roster.model_validate_json(rows[0][0])

    async def keeping(self, owner: int, roster: Roster, was: Roster | None = None) -> Statement:
        """A write, for a game's transaction, that saves a roster and loses no other.

        It replaces the roster of the same name only if that still equals `was` or `roster`.
        Otherwise it takes a free name.
        """
        name, copies = roster.name, 1
        while (saved := await self._named(owner, name)) and saved.but(name=roster.name) not in (
            was,
            roster,
        ):
            copies += 1
            name = f"{roster.name} ({copies})"
        return _saving(owner, roster.but(name=name))

    async def _named(self, owner: int, name: str) -> Roster | None:
        rows = await self._database.read(
            "SELECT body FROM rosters WHERE owner = ? AND key = ?", owner, name.casefold()
        )
        return Roster.model_validate_json(rows[0][0]) if rows else None


def _saving(owner: int, roster: Roster) -> Statement:
    return (
        "INSERT INTO rosters (owner, key, name, body) VALUES (?, ?, ?, ?)"
        " ON CONFLICT (owner, key) DO UPDATE SET name = excluded.name, body = excluded.body",
        [owner, roster.name.casefold(), roster.name, roster.model_dump_json(exclude_defaults=True)],
    )
