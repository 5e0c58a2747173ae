import pytest

from bot.rosters.samples import samples
from tests.support.tapper import tap_to_the_end


@pytest.mark.parametrize(
    ("scenario", "seed", "options", "dms"),
    [
        ("champions", 0, {}, "open"),
        ("champions", 1, {"dice": "own", "turns": 2}, "closed"),
        ("camp", 2, {"edition": "7th"}, "open"),
        ("camp", 3, {"dice": "own", "turns": 2}, "closed"),
    ],
)
async def test_a_player_who_knows_no_rules_finishes(club, scenario, seed, options, dms):
    if dms == "closed":
        club.close_dms()
    await club.bot.rosters.save(club.anna.id, samples()["army-1"])
    await club.anna.slash(club.channel, f"{scenario} challenge", opponent=club.boris, **options)
    await tap_to_the_end(club, [club.anna, club.boris], seed, restarts=0.05)


async def test_one_who_knows_no_rules_finishes_against_a_guest(club):
    await club.bot.rosters.save(club.anna.id, samples()["army-2"])
    await club.anna.slash(club.channel, "champions challenge", guest="Gus", turns=2)
    await tap_to_the_end(club, [club.anna], seed=1)
