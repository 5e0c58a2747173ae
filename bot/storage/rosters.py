"""Each player's saved rosters."""

import asyncio
from math import inf

from bot.errors import require
from bot.rosters.model import MAX_NAME, Roster
from bot.storage.database import Database, Statement
from bot.wording import shorten

MAX_ROSTERS = 100
GAMES_RESERVE = 25
"""Room past the limit for what games save, so that a full shelf holds up no score."""
_RENAMING = "UPDATE OR REPLACE rosters SET key = ? WHERE owner = ? AND key = ?"


class RosterStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._saving = asyncio.Lock()  # Two saves must not both find the same name free.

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

    async def keeping(
        self, owner: int, roster: Roster, was: Roster | None = None, *, limited: bool = True
    ) -> Statement:
        """A write, for a game's transaction, that saves a roster and loses no other.

        It replaces the roster of the same name only if that still equals `was` or `roster`.
        Otherwise it takes a free name.
        """
        reserve = GAMES_RESERVE if limited else inf
        return _saving(owner, await self._with_room(owner, roster, was, reserve))

    async def save(self, owner: int, roster: Roster, was: Roster | None = None) -> int:
        """Save as `keeping` does, and return the id. `was` may have had another name."""
        async with self._saving:
            if was and await self.named(owner, was.name) == was:
                name = await self.free_name(owner, roster, was)
                renaming = (_RENAMING, [name.casefold(), owner, was.name.casefold()])
                await self._database.write(renaming, _saving(owner, roster.but(name=name)))
            else:
                name = (await self._with_room(owner, roster, None)).name
                await self._database.write(_saving(owner, roster.but(name=name)))
            return await self.id_of(owner, name)

    async def delete(self, owner: int, roster_id: int) -> None:
        await self._database.write(
            ("DELETE FROM rosters WHERE owner = ? AND id = ?", [owner, roster_id])
        )

    async def id_of(self, owner: int, name: str) -> int:
        rows = await self._database.read(
            "SELECT id FROM rosters WHERE owner = ? AND key = ?", owner, name.casefold()
        )
        require(rows, f"You have no roster called “{shorten(name, MAX_NAME)}”. See /roster list.")
        return int(rows[0][0])

    async def named(self, owner: int, name: str) -> Roster | None:
        rows = await self._database.read(
            "SELECT body FROM rosters WHERE owner = ? AND key = ?", owner, name.casefold()
        )
        return Roster.model_validate_json(rows[0][0]) if rows else None

    async def free_name(self, owner: int, roster: Roster, was: Roster | None = None) -> str:
        """The name under which saving would lose nothing but `was`."""
        name, copies = roster.name, 1
        while saved := await self.named(owner, name):
            if saved == was or saved.but(name=roster.name) in (was, roster):
                break
            copies += 1
            name = f"{shorten(roster.name, MAX_NAME - 6)} ({copies})"
        return name

    async def _with_room(
        self, owner: int, roster: Roster, was: Roster | None, reserve: float = 0
    ) -> Roster:
        name = await self.free_name(owner, roster, was)
        kept = [kept.casefold() for kept in (await self.names(owner)).values()]
        require(
            len(kept) < MAX_ROSTERS + reserve or name.casefold() in kept,
            f"You have {len(kept)} rosters, which is the limit. Use /roster delete, then retry.",
        )
        return roster.but(name=name)


def _saving(owner: int, roster: Roster) -> Statement:
    return (
        "INSERT INTO rosters (owner, key, name, body) VALUES (?, ?, ?, ?)"
        " ON CONFLICT (owner, key) DO UPDATE SET name = excluded.name, body = excluded.body",
        [owner, roster.name.casefold(), roster.name, roster.model_dump_json(exclude_defaults=True)],
    )
