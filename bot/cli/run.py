"""`grudgekeeper` with no arguments: run the bot."""

import typer

from bot.cli import app


@app.callback(invoke_without_command=True)
def run(context: typer.Context) -> None:
    """A Discord game master for wargame scenarios. With no command, run the bot."""
    if context.invoked_subcommand is None:
        from bot.serve import serve
        from bot.settings import Settings

        serve(Settings.read())
