import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.releases import FOLDER, contents
from tests.support.phone import Phone
from tests.support.tapper import tap_to_the_end

RELEASES = sorted(path.stem for path in FOLDER.glob("*.sqlite"))
_COLUMNS = (
    "SELECT t.name, c.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c"
    " WHERE t.type = 'table'"
)


def rehouse(path, ids):
    """SimCord chooses its own ids, so the stored server, channels and users take those."""
    with closing(sqlite3.connect(path)) as database, database:
        for table, column in database.execute(_COLUMNS).fetchall():
            database.executemany(f'UPDATE {table} SET "{column}" = ?2 WHERE "{column}" = ?1', ids)
        database.execute("DELETE FROM settings")  # This Discord has not been sent the commands.


def test_a_release_is_kept():
    assert "0.1.0" in RELEASES


@pytest.mark.parametrize("release", RELEASES)
async def test_a_releases_database_opens_whole_and_its_games_can_be_finished(club, release):
    kept = json.loads((FOLDER / f"{release}.json").read_text())
    await club.env.advance_time(60)  # From here on, no id is one that the release stored.
    club.furnish(club.env)
    members = club.members[:3]
    channels = {name: club.guild.create_text_channel(name) for name in kept["channels"]}
    await club.bot.close()
    shutil.copyfile(FOLDER / f"{release}.sqlite", club.database)
    old = [kept["guild"], *kept["members"], *kept["channels"].values()]
    new = [each.id for each in (club.guild, *members, *channels.values())]
    rehouse(club.database, list(zip(old, new, strict=True)))
    await club.restart()

    assert await contents(club, members, channels) == kept["contents"]
    assert "Gus" in await Phone(club, club.anna).slash("ledger")
    assert set(channels) == {"grudge", "champions", "camp", "rally", "scouts"}
    for channel in channels.values():
        game = await club.game(channel)
        assert game.status == "playing"
        anna = Phone(club, club.anna, channel)
        await anna.slash("game status")
        await tap_to_the_end(club, members[: len(game.players)], seed=0, channel=channel)
        assert "The seed fits the seal" in await anna.slash("game verify")
