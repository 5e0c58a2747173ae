"""Which steps an undo takes back, and whether it needs consent."""

from collections.abc import Sequence

from bot.errors import Refusal, require
from bot.games.events import Asked, Rolled, TableEvent, Undone
from bot.games.game import Game, Moment, standing_steps
from bot.games.telling import told
from bot.scenarios.view import Viewer


def take_back(game: Game, moments: Sequence[Moment], seat: int) -> tuple[Undone, bool]:
    """Undo the last action that `seat` knows of, and say whether the others must consent."""
    _opening, *steps = standing_steps(moments)
    taken: list[Moment] = []
    for step in reversed(steps):
        if not any(_is_play(moment) for moment in step):
            continue
        taken = step + taken
        continues = any(isinstance(each.event, Rolled) and each.event.asked for each in step)
        if not continues and _is_known(game, taken, game.viewer(seat)):
            break
    else:
        raise Refusal("There is nothing to undo.")
    require(
        not any(moment.event.final for moment in taken),
        "That step changed something outside this game, so it cannot be undone.",
    )
    needs_consent = any(
        step.seat != seat or event.reveals or isinstance(event, Rolled) for step, event, _ in taken
    )
    secret = not needs_consent and not _is_known(game, taken, game.viewer())
    return Undone(seat=seat, since=taken[0].step.number, secret=secret), needs_consent


def _is_play(moment: Moment) -> bool:
    return isinstance(moment.event, Asked) or not isinstance(moment.event, TableEvent)


def _is_known(game: Game, moments: Sequence[Moment], viewer: Viewer) -> bool:
    return any(
        isinstance(moment.event, Asked | Rolled) or told(game, moment, viewer) for moment in moments
    )
