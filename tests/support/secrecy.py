"""One game played twice with different secrets must look the same to those not in on them."""

import json
import re
from functools import partial

from discord import app_commands

from tests.support.club import open_club, text_of
from tests.support.phone import Phone

_SNOWFLAKE = re.compile(r"\d{15,}")


async def assert_kept_secret(folder, script, secrets):
    """Run `script(club, secret)` once for each of two secrets, and compare what others received.

    The script is an async generator. It yields the members who must still be in the dark, and all
    that they have seen or can ask for is compared then. What it has them tap or type, and the
    errors and undos that follow, are among what they have seen. It ends by yielding None after the
    reveal, where the spectator must at last see a difference.
    """
    first, second = [
        await _play(folder / f"{at}.db", script, each) for at, each in enumerate(secrets)
    ]
    assert len(first) == len(second) > 1
    for one, other in zip(first[:-1], second[:-1], strict=True):
        assert one == other
    assert first[-1] != second[-1], "the two games never differ, so this proves nothing"


async def _play(database, script, secret):
    received = []
    async with open_club(database) as club:
        # Dice depend on Discord's ids, which may differ between the two games.
        club.die = partial(_die_without_id, club.die)
        async for members in script(club, secret):
            views = [await _all_seen_by(club, member) for member in members or [club.spectator]]
            received.append(_SNOWFLAKE.sub("id", json.dumps(views, indent=1)).splitlines())
    return received


def _die_without_id(die, seed, counter, interaction, sides):
    return die(seed, counter, 0, sides)


async def _all_seen_by(club, member):
    phone = Phone(club, member)
    await phone.slash("game log")
    suggestions = {
        f"{command.qualified_name} {option.name}": await member.autocomplete(
            club.channel, command.qualified_name, option.name, ""
        )
        for command in club.bot.tree.walk_commands()
        if isinstance(command, app_commands.Command)
        and command.root_parent
        and command.root_parent.name in ("game", "roster", (await club.game()).scenario.name)
        for option in command.parameters
        if option.autocomplete
    }
    export = await club.export(member)
    messages = [
        [text_of(each), each.components, [(file.filename, file.size) for file in pictures(each)]]
        for each in [*phone.seen(), *phone.dms]
    ]
    return [suggestions, export, messages]


def pictures(message):
    """An export's size is no secret, but it varies with the length of Discord's ids."""
    return [file for file in message.attachments if not file.filename.endswith(".json")]
