"""The rows that hold something of one user: reading them all, and erasing them."""

import asyncio
import json
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from bot.frozen import ERASED
from bot.storage.database import Database, Statement
from bot.storage.scrubber import noting_erasure

# A quotation may have been shortened, so it is known by its beginning.
_QUOTED = 20


class PersonalData:
    def __init__(self, database: Database) -> None:
        self._read = database.read
        self._write = database.write

    async def games(self, user: int) -> list[int]:
        rows = await self._read(
            "SELECT DISTINCT game FROM players WHERE user = ? ORDER BY game", user
        )
        return [game for (game,) in rows]

    async def outside_games(self, user: int) -> dict[str, Any]:
        """As JSON data. Ids are text, since they are too long for many readers' numbers."""
        rosters = await self._read("SELECT body FROM rosters WHERE owner = ? ORDER BY key", user)
        drafts = await self._read("SELECT body FROM drafts WHERE user = ? ORDER BY id", user)
        records = await self._read(
            "SELECT game, body, words FROM players JOIN records USING (game, seat) WHERE user = ?",
            user,
        )
        ledger = await self._read(
            "SELECT CAST(rivals.guild AS TEXT), CAST(battle AS TEXT), rivals.name, forces.name,"
            " result, score FROM rivals JOIN sides ON sides.rival = rivals.id"
            " LEFT JOIN forces ON forces.id = force WHERE user = ? ORDER BY battle",
            user,
        )
        columns = ("server", "battle", "name", "force", "result", "score")
        return {
            "rosters": [json.loads(body) for (body,) in rosters],
            "drafts": [json.loads(body) for (body,) in drafts],
            "records": [
                {"game": str(game), "record": json.loads(body), "words": json.loads(words or "[]")}
                for game, body, words in records
            ],
            "ledger": [dict(zip(columns, row, strict=True)) for row in ledger],
        }

    async def erase_from_game(self, user: int, game: int, now: float) -> None:
        """Unname the user and their guests. The events stay, so the game still loads."""
        players = await self._read(
            "SELECT seat, name FROM players WHERE game = ? AND user = ?", game, user
        )
        steps = await self._read(
            "SELECT number, seat, words FROM steps WHERE game = ? AND words IS NOT NULL"
            " ORDER BY number",
            game,
        )
        others_forces = await self._read(
            "SELECT forces.name FROM players JOIN rivals USING (user) JOIN forces"
            " ON rival = rivals.id WHERE game = ? AND user != ?",
            game,
            user,
        )
        others = {name for (name,) in others_forces}
        words = await asyncio.to_thread(list, _erasing_words(game, steps, dict(players), others))
        await self._write(
            *words,
            # A record is for the same players' next game, and there will be none.
            ("DELETE FROM records WHERE game = ?", [game]),
            (
                "UPDATE players SET user = NULL, name = NULL WHERE game = ? AND user = ?",
                [game, user],
            ),
            noting_erasure(now),
        )

    async def erase_outside_games(self, user: int, now: float) -> None:
        await self._write(
            ("DELETE FROM rosters WHERE owner = ?", [user]),
            ("DELETE FROM rivals WHERE user = ?", [user]),
            # Another's draft may name the user as an opponent.
            ("DELETE FROM drafts WHERE user = ? OR instr(body, ?)", [user, str(user)]),
            noting_erasure(now),
        )


def _erasing_words(
    game: int,
    steps: Iterable[tuple[int, int | None, str]],
    names: dict[int, str],
    others_words: Collection[str],
) -> Iterator[Statement]:
    """A text belongs to the player in whose step it first appears, unless it quotes the user."""
    kept = {"", ERASED, *others_words}
    marks = {name.casefold()[:_QUOTED] for name in names.values()}
    for number, seat, stored in steps:
        words = json.loads(stored)
        # The opening step carries what both players' earlier games left.
        theirs = seat in names or number == 0
        for word in (word for word in words if word not in kept):
            folded = word.casefold()
            if theirs:
                marks.add(folded[:_QUOTED])
            elif not any(mark in folded for mark in marks):
                kept.add(word)
        left = [word if word in kept else ERASED for word in words]
        if left != words:
            yield (
                "UPDATE steps SET words = ? WHERE game = ? AND number = ?",
                [json.dumps(left), game, number],
            )
