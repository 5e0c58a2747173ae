"""A bare discord.py bot that echoes a tapped board, by the same calls as the real one makes."""

import os

import discord
from discord import ui

client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)


@client.event
async def on_interaction(interaction):
    board = ui.LayoutView.from_message(interaction.message)
    board.stop()
    if interaction.user.name == "in place":
        await interaction.response.edit_message(view=board)
    else:
        remains = ui.LayoutView().add_item(ui.TextDisplay("The board is further down."))
        await interaction.response.edit_message(view=remains)
        await interaction.followup.send(view=board, wait=True)


if __name__ == "__main__":
    client.run(os.environ["DISCORD_TOKEN"])
