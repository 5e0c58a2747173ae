"""A thousand live games of every scenario: how soon taps are answered, and the memory they take."""

import asyncio
import itertools
import time
from statistics import quantiles

from tests.bench.load_tools import AT_ONCE, print_row, roll_rate, running
from tests.loopback.process import FLOOR
from tests.loopback.table import Table, openers

TAPS_A_SECOND = 200


class Crowd:
    """Tables that take turns to tap. A table whose game ends makes way for a new one."""

    def __init__(self, bot):
        self.bot = bot
        self.turns = asyncio.Queue()
        self.waits = []
        self.finished = 0
        self._seeds = itertools.count()

    async def play(self, opener):
        while True:
            table = _Waiting(self, next(self._seeds))
            await table.open(opener)
            await table.finish()
            self.finished += 1

    async def flat_out(self, taps):
        async def one_after_another():
            for _ in range(taps // AT_ONCE):
                await self._tap(time.perf_counter())

        await asyncio.gather(*(one_after_another() for _ in range(AT_ONCE)))

    async def paced(self, taps):
        """Each tap is timed from when it was due, whether or not earlier ones are answered."""
        self.waits, began = [], time.perf_counter()
        async with asyncio.TaskGroup() as tapping:
            for count in range(taps):
                due = began + count / TAPS_A_SECOND
                await asyncio.sleep(due - time.perf_counter())
                tapping.create_task(self._tap(due))
        return self.waits

    async def _tap(self, due):
        answered = asyncio.Event()
        self.turns.put_nowait(answered)
        await answered.wait()
        self.waits.append((time.perf_counter() - due) * 1000)


class _Waiting(Table):
    def __init__(self, crowd, seed):
        # Names of their own, or every table would find its map already drawn.
        super().__init__(crowd.bot.discord, seed, names=(f"Anna {seed}", f"Boris {seed}"))
        self._turns = crowd.turns

    async def send(self, interaction):
        answered = await self._turns.get()
        interaction.sent = time.perf_counter()
        await super().send(interaction)
        answered.set()
        return interaction


async def soak(quick):
    """The crowd, first measured once as many games have ended. It takes twice as long."""
    await crowd(quick, settled=True)


async def crowd(quick, settled=False):
    games, seconds, further = (200, 5, 5000) if quick else (1000, 30, 100_000)
    async with running(FLOOR) as floor:
        await roll_rate(floor, 30 * games // AT_ONCE)
        bare = floor.megabytes
    async with running() as bot, asyncio.TaskGroup() as group:
        tables = Crowd(bot)
        scenarios = openers(bot.discord)
        playing = [
            group.create_task(tables.play(scenarios[at % len(scenarios)])) for at in range(games)
        ]
        await tables.flat_out(30 * games)
        while settled and tables.finished < games:
            await tables.flat_out(games)
        memory, ended = [bot.megabytes], tables.finished
        for _ in range(5):
            await tables.flat_out(further // 5)
            memory.append(bot.megabytes)
        # By now the games are at every stage, as on a real evening.
        steps, cpu = bot.steps, bot.cpu_seconds
        waits = await tables.paced(seconds * TAPS_A_SECOND)
        committed, busy = (bot.steps - steps) / len(waits), (bot.cpu_seconds - cpu) / seconds
        middle, *_, slow = quantiles(waits, n=100)[49:]
        print_row(
            f"{games:,} live games, {TAPS_A_SECOND} taps a second",
            "99% answered in 100 ms, none past 3 s",
            f"99% in {slow:.0f} ms, the worst in {max(waits):.0f} ms",
            slow <= 100 and max(waits) <= 3000,
            f"{len(waits):,} random taps and forms in {len(scenarios)} scenarios, each game in "
            "turn, timed from when the tap was due to its answer, or to the new board that follows",
            f"median {middle:.1f} ms, {busy:.0%} busy; {committed:.0%} of the taps made a move, "
            "and the rest opened a sheet or a form or were refused",
        )
        for task in playing:
            task.cancel()
    method = "resident set size of the process"
    print_row(
        f"memory after {games:,} games",
        "at most 1.5 times the floor's",
        f"{memory[0] / bare:.2f}",
        memory[0] <= 1.5 * bare,
        f"{method}, with {games:,} games live and {ended:,} ended; the floor after "
        f"{30 * games:,} echoes",
        f"ours {memory[0]:.0f} MB, floor {bare:.0f} MB",
    )
    growth = memory[-1] / memory[0] - 1
    print_row(
        f"memory over a further {further:,} taps",
        "level, taken as within 5%",
        f"{growth:+.1%}",
        growth <= 0.05,
        f"{method}, every {further // 5:,} taps; {tables.finished - ended:,} more games ended",
        " ".join(f"{each:.0f}" for each in memory) + " MB",
    )
