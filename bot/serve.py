"""The bot as a process: started from the settings, stopped by a signal."""

import asyncio
import logging
import signal
from contextlib import suppress

import discord

from bot.app import create_bot
from bot.errors import Refusal, require
from bot.settings import Settings
from bot.ui.reply import DISCORD_FAULTS


def serve(settings: Settings) -> None:
    require(
        settings.token,
        "No DISCORD_TOKEN is set. Get one under Bot at https://discord.com/developers/applications"
        " and put it in .env, or play without Discord: grudgekeeper demo",
    )
    discord.utils.setup_logging(level=logging.INFO)
    try:
        with suppress(KeyboardInterrupt, asyncio.CancelledError):
            asyncio.run(_run(settings))
    except discord.LoginFailure:
        raise Refusal("Discord refused DISCORD_TOKEN. Reset it under Bot in the portal.") from None
    except DISCORD_FAULTS as fault:
        raise Refusal(f"Cannot reach Discord: {fault}") from None


async def _run(settings: Settings) -> None:
    this = asyncio.current_task()
    assert this
    with suppress(NotImplementedError):  # Windows has no signal handlers.
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, this.cancel)
    async with create_bot(settings.database, guild=settings.guild, shard_count=None) as bot:
        await bot.start(settings.token)
