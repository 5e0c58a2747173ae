import pytest

from bot.rosters.samples import samples
from tests.support.phone import Phone
from tests.support.secrecy import assert_kept_secret
from tests.support.tapper import tap_to_the_end


@pytest.mark.parametrize(
    ("seed", "options"),
    list(enumerate([{}, {"secret": True}, {"dice": "own"}, {"secret": True, "dice": "own"}])),
)
async def test_a_player_who_knows_no_rules_finishes(club, seed, options):
    if seed == 3:
        club.close_dms()
    await club.anna.slash(club.channel, "grudge challenge", opponent=club.boris, **options)
    await tap_to_the_end(club, [club.anna, club.boris], seed, restarts=0.05)


async def test_one_who_knows_no_rules_finishes_against_a_guest(club):
    await club.bot.rosters.save(club.anna.id, samples()["warband-1"])
    await club.anna.slash(club.channel, "grudge challenge", guest="Gus", secret=True)
    await tap_to_the_end(club, [club.anna], seed=1)


async def test_a_secret_champion_stays_secret_until_the_reveal(tmp_path):
    async def script(club, champion):
        anna, boris = Phone(club, club.anna), Phone(club, club.boris)
        await anna.slash("grudge challenge", opponent=club.boris, secret=True)
        await boris.tap("Accept")
        for phone, name in ((anna, "warband-1"), (boris, "warband-2")):
            await club.bot.rosters.save(phone.member.id, samples()[name])
            await phone.slash("grudge roster", name=samples()[name].name)
        await anna.tap("Big Tam")
        await anna.tap(champion)
        await boris.slash("grudge nominate", champion="nobody")
        await boris.slash("game undo")
        await anna.tap("Decline")
        yield [club.boris, club.spectator]
        await boris.slash("grudge nominate", champion="0")
        yield None

    await assert_kept_secret(tmp_path, script, ["Orla", "Pip"])
