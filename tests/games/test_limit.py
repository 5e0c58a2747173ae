import pytest

from bot.games import prompts, umpire
from tests.support.grudges import begun, refused
from tests.support.tapper import tap_to_the_end


@pytest.fixture
async def full(club, monkeypatch):
    """A game that has just taken its last step."""
    anna, boris = await begun(club)
    assert "few are left" not in anna.reads
    for module in (umpire, prompts):
        monkeypatch.setattr(module, "MAX_STEPS", (await club.game()).steps + 2)
    await anna.slash("game correct", fact="turn", value="2")
    assert "few are left: finish or score it." in anna.reads
    await anna.tap("Boris's Leader is beaten")
    return anna, boris


async def test_a_full_game_takes_no_more_play_but_is_conceded_and_scored(club, full):
    anna, boris = full
    assert "Concede it for a result" in await refused(club, boris.tap("Rout test"))
    assert "Concede it for a result" in await refused(club, anna.tap("Undo"))
    await boris.tap("Leave", "Concede")
    await tap_to_the_end(club, [club.anna, club.boris], seed=0)
    assert (await club.export(club.anna))["result"] == "Anna wins."


async def test_a_full_game_is_abandoned_without_consent(club, full):
    await full[0].slash("game abandon")
    assert (await club.game()).status == "abandoned"
