import pytest

from tests.support.scouts import gather
from tests.support.tapper import tap_to_the_end


@pytest.mark.parametrize(
    ("players", "options"), [(2, {"dice": "own"}), (3, {}), (3, {"umpire": True}), (5, {})]
)
async def test_players_who_know_no_rules_finish(club, players, options):
    await gather(club, players, **options)
    if "umpire" in options:
        club.close_dms()
    await tap_to_the_end(club, club.members[:players], seed=players, restarts=0.04)
