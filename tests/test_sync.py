from functools import partial

from bot.app import create_bot
from tests.support.club import answer_of


def offered(club):
    """The scopes in which Discord holds commands: None is everywhere."""
    return {scope for scope, commands in club.env.backend.commands.items() if commands}


async def syncs_at_restart(club, guild=None):
    club.new_bot = partial(create_bot, club.database, guild=guild)
    before = len(club.env.http_requests)
    await club.restart()
    requests = club.env.http_requests[before:]
    return sum(each.method == "PUT" and each.path.endswith("commands") for each in requests)


async def test_commands_are_synced_only_when_they_changed(club, monkeypatch):
    assert await syncs_at_restart(club) == 0
    monkeypatch.delattr("cogs.help.setup")
    assert await syncs_at_restart(club) == 1
    assert "help" not in club.anna.available_commands(club.channel)


async def test_commands_never_show_twice_when_the_scope_changes(club):
    first, second = club.guild.id, club.env.create_guild().id
    assert offered(club) == {None}
    for guild in (first, second, None, first):
        await syncs_at_restart(club, guild)
        assert offered(club) == {guild}
        assert await syncs_at_restart(club, guild) == 0


async def test_a_bot_for_one_server_starts_before_it_is_invited(club, caplog):
    caplog.set_level("INFO")
    guild = club.env.create_guild().id
    club.env.inject_error("PUT", f"*/guilds/{guild}/commands", status=403, code=50001)
    await syncs_at_restart(club, guild)
    assert "Invite me" in caplog.text and "not in server" in caplog.text
    assert offered(club) == set()
    club.env.backend.emit("GUILD_CREATE", {"id": str(guild)})
    await club.env.settle()
    assert offered(club) == {guild}


async def test_the_dice_go_wherever_a_user_takes_them_and_games_do_not(club):
    synced = club.env.backend.commands[None].values()
    portable = {each["name"] for each in synced if 1 in each["integration_types"]}
    assert portable == {"roll", "leadership", "odds", "duel", "attack", "privacy"}
    assert all(each["contexts"] == [0, 1, 2] for each in synced if each["name"] in portable)


async def test_the_portable_commands_need_only_the_interaction(club):
    before = len(club.env.http_requests)
    fighter = "WS4 S3 T3 W1 I4 A1"
    for command, options, told in [
        ("roll", {"dice": "2d6"}, "2D6"),
        ("leadership", {"ld": 8}, "Ld 8"),
        ("odds", {"dice": "2d6"}, "%"),
        ("duel", {"first": fighter, "second": fighter, "rules": "whfb8"}, "%"),
    ]:
        assert told in answer_of(await club.anna.user.slash(command, **options))
    assert all("/interactions/" in each.path for each in club.env.http_requests[before:])


async def test_a_command_from_before_an_upgrade_is_answered(club):
    club.bot.tree.remove_command("roll")
    result = await club.anna.slash(club.channel, "roll", dice="2d6")
    assert "That command has changed" in answer_of(result)
    club.env.raise_errors = lambda: None  # SimCord counts it, though it was answered.
