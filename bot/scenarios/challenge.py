"""The challenge that opens every two-player scenario."""

from collections.abc import Sequence

from bot.errors import require
from bot.scenarios.base import Accept
from bot.scenarios.view import Move, Prompt, Tap, View, Viewer

SEATS = (0, 1)


def other(seat: int) -> int:
    return 1 - seat


def challenge_view(viewer: Viewer, terms: Sequence[str] = (), answers: Sequence[Move] = ()) -> View:
    """The core adds Decline and Cancel."""
    moves = answers or [Tap("accept", "Accept", Accept())]
    now = f"{viewer.names[1]}: accept {viewer.names[0]}'s challenge?"
    return View(now, [Prompt("challenge", [1], moves)], lines=terms)


def require_challenged(seat: int, still_open: bool) -> None:
    require(still_open, "The challenge has been accepted already.")
    require(seat == 1, "It is for your opponent to accept.")
