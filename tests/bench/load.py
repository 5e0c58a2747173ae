"""The real process under load, over the loopback Discord. It needs Linux and two quiet cores.

`python -m tests.bench.load [--quick] [roll] [tap] [late] [start] [crowd] [soak]`

With no name it runs all but `soak`, in about ten minutes.
"""

import asyncio
import gc
import os
import sqlite3
import sys
import time
from contextlib import closing
from statistics import median

from tests.bench.load_crowd import crowd, soak
from tests.bench.load_tools import AT_ONCE, in_turn, print_row, rate, roll_rate, running
from tests.loopback.process import FLOOR, MIRROR
from tests.loopback.server import tap as tapping
from tests.loopback.table import Table, battle, openers
from tests.loopback.world import User

USUAL_STEPS = 60
"""A Grudge Match of twenty turns, with its set-up, casualties and aftermath."""


async def roll(quick):
    rounds, times = (2, 20) if quick else (9, 60)
    async with running(FLOOR) as floor, running() as bot:
        bare, ours = await in_turn(
            rounds, lambda: roll_rate(floor, times), lambda: roll_rate(bot, times)
        )
    share = ours.a_second / bare.a_second
    print_row(
        f"/roll 20d6, {AT_ONCE} channels at once",
        "0.9 of the floor's rate or more",
        f"{share:.2f}",
        share >= 0.9,
        f"median of {rounds} rounds of {AT_ONCE * times:,}, in turn with the floor, which echoes",
        f"ours: {ours}",
        f"floor: {bare}",
    )


async def tap(quick):
    rounds, times = (2, 8) if quick else (5, 20)
    async with running(FLOOR) as floor, running(MIRROR) as mirror, running() as bot:
        discord = bot.discord
        passing = [await battle(discord) for _ in range(AT_ONCE)]
        staying = [await battle(discord, guest="Gus") for _ in range(AT_ONCE)]
        before = bot.steps
        bare, *rates = await in_turn(
            rounds,
            lambda: roll_rate(floor, 3 * times),
            lambda: rate(bot, passing, _end_turn, times),
            lambda: _echo_rate(mirror, passing[0].board, "anew", times),
            lambda: rate(bot, staying, _end_turn, times),
            lambda: _echo_rate(mirror, staying[0].board, "in place", times),
        )
        assert bot.steps - before == 2 * (rounds + 1) * times * AT_ONCE, "a tap was refused"
    for kind, ours, echo in [
        ("passes the move: the old board retired and a new one posted", *rates[:2]),
        ("edits the board in place", *rates[2:]),
    ]:
        share = ours.a_second / bare.a_second
        print_row(
            f"a committed tap that {kind}, {AT_ONCE} games at once",
            "0.6 of the floor's rate or more",
            f"{share:.2f}",
            share >= 0.6,
            f"End turn in a Grudge Match; median of {rounds} rounds of {AT_ONCE * times:,}",
            f"ours: {ours}",
            f"floor, echoing a slash command: {bare}",
            f"a bare bot echoing the same board by the same calls: {echo}",
            f"that bot makes {echo.a_second / bare.a_second:.2f} of the floor's rate, "
            f"and ours {ours.a_second / echo.a_second:.2f} of that bot's",
        )


async def late(quick):
    games, samples = (2, 10) if quick else (10, 20)
    async with running() as bot:
        old = [await battle(bot.discord) for _ in range(games)]
        await rate(bot, old, _end_turn, 10 * USUAL_STEPS)
        pairs = [(await battle(bot.discord), table) for table in old]
        early, long = await _tap_times(pairs * samples)
        await bot.stop()
        await bot.start()
        cold = await _tap_times(pairs)
    print_row(
        "a tap late in a game ten times the usual length",
        "at most 1.5 times an early one",
        f"{long / early:.2f}",
        long <= 1.5 * early,
        f"median of {games * samples} taps each, one at a time and in turn, from sending to the "
        f"new board; early is the first {samples} turns, and late is past step {10 * USUAL_STEPS}",
        f"early {early:.1f} ms, late {long:.1f} ms",
        f"the first tap after a restart reads the whole game: {cold[0]:.1f} and {cold[1]:.1f} ms",
    )


async def start(quick):
    games, rounds = (5000, 2) if quick else (100_000, 7)
    async with running() as empty, running() as full:
        for opener in openers(full.discord):
            table = Table(full.discord)
            await table.open(opener)
            await table.finish()
        await full.stop()
        _multiply(full.database, games)
        await empty.stop()
        taken = [[await _start_time(bot) for bot in (empty, full)] for _ in range(rounds)]
        size = f"{full.steps:,} steps, {full.database.stat().st_size / 1e6:,.0f} MB"
    bare, stored = map(median, zip(*taken, strict=True))
    print_row(
        f"start-up with {games:,} stored games",
        "at most 1.2 times an empty start",
        f"{stored / bare:.2f}",
        stored <= 1.2 * bare,
        f"median of {rounds} starts each, in turn, from launch to the answer to /game status; the "
        "games are copies of one finished game of each scenario, in the system's file cache",
        f"empty {bare:.2f} s, full {stored:.2f} s ({size})",
    )


async def _end_turn(table):
    await table.press(table.due, "End turn")


async def _echo_rate(mirror, board, way, times):
    async def echo(table):
        await table.send(tapping(User(way), table.board, table.board.controls[0]))

    tables = [Table(mirror.discord) for _ in range(AT_ONCE)]
    for table in tables:
        table.channel.post(board.payload, {}, None)
    return await rate(mirror, tables, echo, times)


async def _tap_times(pairs):
    async def milliseconds(table):
        began, old = time.perf_counter(), table.board
        await _end_turn(table)
        assert table.board is not old, "a tap was refused"
        return (time.perf_counter() - began) * 1000

    taken = [[await milliseconds(table) for table in pair] for pair in pairs]
    return list(map(median, zip(*taken, strict=True)))


async def _start_time(bot):
    began, table = time.perf_counter(), Table(bot.discord)
    await bot.start()
    await table.slash(table.anna, "game status")
    seconds = time.perf_counter() - began
    await bot.stop()
    return seconds


def _multiply(database, games):
    """Copy the games there, with their players and steps, until there are that many."""
    shifted = {"id", "game", "channel", "interaction", "user"}
    with closing(sqlite3.connect(database)) as connection, connection:
        (have,) = connection.execute("SELECT count(*) FROM games").fetchone()
        for table in ("games", "players", "steps"):
            names = [column[1] for column in connection.execute(f"PRAGMA table_info({table})")]
            columns = ", ".join(
                f"{name} + (n << 32)" if name in shifted else name for name in names
            )
            connection.execute(f"CREATE TEMP TABLE first_{table} AS SELECT * FROM {table}")
            connection.execute(
                "WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies LIMIT ?)"
                f" INSERT INTO {table} SELECT {columns} FROM copies CROSS JOIN first_{table}",
                [-(-games // have) - 1],
            )


def main(*arguments):
    rows = {row.__name__: row for row in (roll, tap, late, start, crowd, soak)}
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}, Python {sys.version.split()[0]}")
    # The loopback's own pauses would be counted against the bot.
    gc.disable()
    try:
        for name in [name for name in arguments if name != "--quick"] or list(rows)[:-1]:
            asyncio.run(rows[name]("--quick" in arguments))
            gc.collect()
    finally:
        gc.enable()


if __name__ == "__main__":
    main(*sys.argv[1:])
