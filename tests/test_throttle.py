import asyncio

import pytest

from bot.errors import Refusal
from bot.throttle import ROLLS, WORK, Rate, Throttle
from tests.support.at_the_table import challenged
from tests.support.phone import Phone, fields_of, prefilled

FIGHTER = "WS4 S3 T3 W1 I4 A1"


class Clock:
    now = 1000.0

    def __call__(self):
        return self.now


def allowed(throttle, user=1):
    for count in range(1000):
        try:
            throttle.take(user)
        except Refusal:
            return count
    raise AssertionError("never slowed")


def test_a_burst_and_then_the_stated_rate():
    clock = Clock()
    throttle = Throttle(Rate(burst=5, interval=2), clock)
    assert [allowed(throttle), allowed(throttle), allowed(throttle, user=2)] == [5, 0, 5]
    clock.now += 6
    assert allowed(throttle) == 3
    clock.now += 3600
    assert allowed(throttle) == 5


def test_a_clock_set_back_locks_nobody_out():
    clock = Clock()
    throttle = Throttle(Rate(burst=5, interval=2), clock)
    throttle.take(1)
    clock.now -= 3600
    with pytest.raises(Refusal, match="Try again in 2 seconds"):
        throttle.take(1)
    clock.now += 2
    assert allowed(throttle) == 1


def test_only_recent_users_are_remembered():
    clock = Clock()
    throttle = Throttle(Rate(burst=5, interval=2), clock)
    for user in range(1000):
        throttle.take(user)
        clock.now += 1
    assert len(throttle._rested) == 2


async def test_another_user_waits_for_one_job_and_not_for_a_burst():
    throttle, solver, done = Throttle(WORK, Clock()), asyncio.Lock(), []

    async def job(user):
        async with throttle.turn(user), solver:
            await asyncio.sleep(0)
            done.append(user)

    await asyncio.gather(*map(job, [1] * 20 + [2]))
    assert done.index(2) == 1


@pytest.mark.parametrize(
    ("rate", "command", "options"),
    [
        (ROLLS, "roll", {"dice": "2d6"}),
        (ROLLS, "leadership", {"ld": 8}),
        (ROLLS, "attack", {"attacks": 1, "strength": 3, "toughness": 3, "rules": "whfb8", "bs": 3}),
        (WORK, "odds", {"dice": "2d6"}),
        (WORK, "duel", {"first": FIGHTER, "second": FIGHTER, "rules": "whfb8"}),
        (WORK, "roster import", {"file": ("list.txt", b"10 Spearmen")}),
    ],
)
async def test_a_flood_slows_its_sender_alone_and_no_game(club, rate, command, options):
    boris = Phone(club, club.boris)
    for _ in range(rate.burst - 1):
        (club.bot.rolls if rate is ROLLS else club.bot.work).take(club.boris.id)
    assert "Slow down" not in await boris.slash(command, **options)
    assert "Slow down. Try again in" in await boris.slash(command, **options)
    assert boris.result.ephemeral
    assert "Slow down" not in await Phone(club, club.anna).slash(command, **options)
    await challenged(club)
    assert "Boris accepts" in await boris.tap("Accept")
    club.now += rate.interval
    assert "Slow down" not in await boris.slash(command, **options)


async def test_a_slowed_import_keeps_what_was_typed(club):
    anna = Phone(club, club.anna)
    allowed(club.bot.work, club.anna.id)
    await anna.slash("roster import")
    assert "Slow down" in await anna.fill(text="10 Spearmen")
    await anna.tap("Try again")
    assert "10 Spearmen" in map(prefilled, fields_of(anna.result))
    club.now += WORK.interval
    assert "Spearmen" in await anna.fill()
