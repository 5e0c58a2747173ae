"""The `grudgekeeper` command. Every module here adds its own subcommands to `app`."""

import importlib
import pkgutil
import sys

import typer

from bot.errors import Refusal

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


def main() -> None:
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
    try:
        sys.exit(app(prog_name="grudgekeeper", standalone_mode=False) or 0)
    except typer.TyperException as misuse:
        sys.exit(f"{misuse.format_message()} See grudgekeeper --help.")
    except Refusal as refusal:
        sys.exit(str(refusal))
