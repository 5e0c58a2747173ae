"""Rosters of our own invention, for the demo and for tests."""

from importlib.resources import files

from bot.rosters.model import Roster
from bot.rosters.read import read_roster


def samples() -> dict[str, Roster]:
    paths = sorted(files("data").joinpath("rosters").iterdir(), key=lambda path: path.name)
    return {
        path.name.removesuffix(".txt"): read_roster(path.read_bytes()).roster
        for path in paths
        if path.name.endswith(".txt")
    }
