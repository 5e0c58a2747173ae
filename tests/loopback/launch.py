"""`python launch.py URL SCRIPT`: run a bot's script, with discord.py pointed at the loopback."""

import runpy
import sys

import discord
import yarl

if __name__ == "__main__":
    _, url, *sys.argv = sys.argv
    discord.http.Route.BASE = f"{url}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"{url}/gateway").with_scheme("ws")
    runpy.run_path(sys.argv[0], run_name="__main__")
