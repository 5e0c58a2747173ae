"""A Grudge Match brought to a known point, for testing what every game shares."""

from tests.support.club import text_of
from tests.support.phone import Phone


async def challenged(club, channel=None, **options):
    anna, boris = Phone(club, club.anna, channel), Phone(club, club.boris, channel)
    await anna.slash("grudge challenge", opponent=club.boris, **options)
    return anna, boris


async def accepted(club, channel=None, **options):
    anna, boris = await challenged(club, channel, **options)
    await boris.tap("Accept")
    return anna, boris


async def mustered(club, channel=None, **options):
    anna, boris = await accepted(club, channel, **options)
    await anna.slash("grudge warband", models=12, ld=8)
    await boris.slash("grudge warband", models=9, ld=7)
    return anna, boris


async def nominated(club, channel=None, **options):
    anna, boris = await mustered(club, channel, **options)
    await anna.slash("grudge nominate", champion="Leader")
    await boris.slash("grudge nominate", champion="Leader")
    return anna, boris


async def begun(club, channel=None, **options):
    """It is Anna's first turn."""
    anna, boris = await nominated(club, channel, **options)
    club.dice += [6, 1]
    await anna.slash("grudge begin")
    return anna, boris


async def refused(club, step):
    """The answer to a step, which must be private and must change nothing."""
    before = await club.bot.database.read("SELECT count(*) FROM steps")
    public = _public(club)
    answer = await step
    assert await club.bot.database.read("SELECT count(*) FROM steps") == before
    assert _public(club) == public
    assert answer
    return answer


def pinged(club, message):
    stored = club.env.backend.get_message(message.channel_id, message.id)
    assert not stored.mention_everyone and not stored.ping_role_ids
    return list(stored.ping_user_ids)


def _public(club):
    return [text_of(each) for each in Phone(club, club.spectator).seen() if not each.ephemeral]
