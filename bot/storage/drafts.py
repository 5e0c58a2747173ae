"""What a user typed or uploaded and has not confirmed yet. It is kept for a day."""

import json
from collections.abc import Callable
from typing import Any

from bot.errors import require
from bot.storage.database import Database

_KEPT_SECONDS = 24 * 3600


class Drafts:
    def __init__(self, database: Database, clock: Callable[[], float]) -> None:
        self._database = database
        self._clock = clock

    async def put(self, draft: int, user: int, body: Any) -> None:
        """`draft` is the id of the interaction that brought it, and `body` is JSON data."""
        row = [draft, user, json.dumps(body), self._clock()]
        await self._database.write(("REPLACE INTO drafts VALUES (?, ?, ?, ?)", row))

    async def expire(self) -> None:
        oldest = self._clock() - _KEPT_SECONDS
        await self._database.write(("DELETE FROM drafts WHERE created < ?", [oldest]))

    async def get(self, draft: int, user: int) -> Any:
        rows = await self._database.read(
            "SELECT body FROM drafts WHERE id = ? AND user = ? AND created >= ?",
            draft,
            user,
            self._clock() - _KEPT_SECONDS,
        )
        require(rows, "That was kept for a day, and is gone now. Please enter it again.")
        return json.loads(rows[0][0])
