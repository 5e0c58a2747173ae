from tests.faults.kills import kill_repeatedly
from tests.loopback.table import openers


async def test_games_of_every_scenario_outlive_sigkill(tmp_path):
    trial = await kill_repeatedly(tmp_path, kills=3, seed=1)
    assert set(trial.finished) == set(openers(trial.bot.discord))
    assert trial.tally["cut off before the answer"]
