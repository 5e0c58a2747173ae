"""One SQLite file: held by one process, read at once, and written in durable batches."""

import asyncio
import sqlite3
from collections.abc import Sequence
from contextlib import AsyncExitStack, closing
from pathlib import Path
from typing import Any

import aiosqlite

from bot.errors import Refusal
from bot.storage.schema import migrate

Statement = tuple[str, Sequence[Any]]
_Write = tuple[Sequence[Statement], asyncio.Future[None]]


class Database:
    _reader: aiosqlite.Connection
    _writer: aiosqlite.Connection

    def __init__(self, path: Path) -> None:
        self.path = path
        self._open = AsyncExitStack()
        self._queue: list[_Write] = []
        self._flusher: asyncio.Task[None] | None = None

    async def open(self) -> None:
        try:
            self._prepare()
            self._writer = await self._connect("synchronous = FULL", "foreign_keys = ON")
            # A connection of its own never sees a batch that is not yet committed.
            self._reader = await self._connect("query_only = ON")
        except (Refusal, OSError, sqlite3.Error) as error:
            await self.close()
            raise Refusal(f"Cannot use the database {self.path}: {error}") from error

    async def close(self) -> None:
        if self._flusher:
            await asyncio.wait([self._flusher])
        await self._open.aclose()

    async def read(self, sql: str, *values: Any) -> list[Any]:
        return list(await self._reader.execute_fetchall(sql, values))

    async def write(self, *statements: Statement) -> None:
        """Apply all of `statements` or none, and return once they are on the disk."""
        done = asyncio.get_running_loop().create_future()
        self._queue.append((statements, done))
        if not self._flusher or self._flusher.done():
            self._flusher = asyncio.create_task(self._flush())
        await asyncio.shield(done)

    def _prepare(self) -> None:
        path = self.path.resolve()
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)
        # SQLite's own lock on a second file is portable, ends with the process, and leaves the
        # database itself free for a backup.
        lock = sqlite3.connect(f"{path}.lock", timeout=0, isolation_level=None)
        self._open.callback(lock.close)
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise Refusal("another Grudgekeeper is running on it.") from error
            raise
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            migrate(connection)

    async def _connect(self, *pragmas: str) -> aiosqlite.Connection:
        connection = aiosqlite.connect(self.path, isolation_level=None)
        await self._open.enter_async_context(connection)
        await connection.executescript("".join(f"PRAGMA {pragma};" for pragma in pragmas))
        return connection

    async def _flush(self) -> None:
        while self._queue:
            batch, self._queue = self._queue, []
            await self._commit(batch)

    async def _commit(self, batch: list[_Write]) -> None:
        """Writes that arrived together share one fsync."""
        try:
            await self._writer.execute("BEGIN IMMEDIATE")
            for statements, _ in batch:
                for sql, values in statements:
                    await self._writer.execute(sql, values)
            await self._writer.commit()
        except Exception as error:
            await self._writer.rollback()
            if len(batch) == 1:
                batch[0][1].set_exception(error)
                return
            for write in batch:  # One bad write must not fail its neighbours.
                await self._commit([write])
        else:
            for _, done in batch:
                done.set_result(None)
