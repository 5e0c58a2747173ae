"""A game's events in words, as one viewer may know them."""

from collections.abc import Iterable

from bot.dice.stream import commitment
from bot.games.events import (
    Asked,
    Ended,
    LeaveOut,
    Opened,
    Proposed,
    Responded,
    Rolled,
    TableEvent,
    Undone,
)
from bot.games.game import Game, Line, Moment
from bot.scenarios.base import Adjusted, Corrected
from bot.scenarios.stored import Action
from bot.scenarios.view import Viewer
from bot.wording import figure, listed, shorten, signed

_ENDINGS = {
    "withdrawn": "The challenge is withdrawn.",
    "declined": "The challenge is declined.",
    "lapsed": "The challenge lapsed after an hour without an answer.",
    "agreed": "The players agree to abandon the game.",
    "idle": "The game is ended after a day without a move.",
    "manager": "A manager of this channel ended the game.",
    "full": "The game is ended at its limit of steps.",
    "left": "A player has left for good, which ends the game.",
}


def tell(
    game: Game, moments: Iterable[Moment], viewer: Viewer, earlier: Iterable[Line] = ()
) -> list[Line]:
    """The `earlier` lines, then those of `moments`."""
    lines = list(earlier)
    for moment in moments:
        texts = told(game, moment, viewer)
        if isinstance(moment.event, Undone):
            since = moment.event.since
            taken = [line for line in lines if line.step >= since and _stands(line)]
            lines = [line._replace(undone=True) if line in taken else line for line in lines]
            if texts and taken:
                texts = [f"{texts[0][:-1]}: {shorten(taken[0].text, 100)}"]
        aside = isinstance(moment.event, TableEvent)
        lines += [Line(moment.step.number, text, aside) for text in texts]
    return lines


def told(game: Game, moment: Moment, viewer: Viewer) -> list[str]:
    step, event, table = moment
    names = viewer.names
    actor = "" if step.seat is None else names[step.seat]
    match event:
        case Opened():
            return [f"Dice seal (SHA-256): {commitment(game.seed)}"]
        case Proposed(action=action):
            return [f"{actor} asks to {request(game, action)}."]
        case Responded(agree=True):
            return [f"{actor} agrees."]
        case Responded(seat=seat) if table.agreed[0] in game.phone_of(seat):
            return [f"{actor} cancels the request."]
        case Responded():
            return [f"{actor} says no: play goes on."]
        case Undone(seat=seat, secret=secret):
            return [] if secret and viewer.seat != seat else [f"{names[seat]} took back a step."]
        case Ended(reason=reason):
            return [_ENDINGS[reason]]
        case Rolled(asked=True, throw=throw, thrown=thrown) if isinstance(step.events[-1], Asked):
            # The action wants more dice, so the scenario has nothing to tell yet.
            result = ", ".join(map(str, thrown.rolls)) or f"{thrown.passed} passed (own dice)"
            return [f"{throw.why}: {actor} rolls {shorten(result, 200)}."]
        case TableEvent():
            return []
        case Adjusted(seat=seat, points=points, reason=why):
            return [f"{actor} gives {names[seat]} {signed(points)} {game.scenario.points}: {why}"]
        case Corrected(fact=key, old=old, new=new):
            facts = game.scenario.facts(table.state, viewer)
            label = next((fact.label for fact in facts if fact.key == key), "a number")
            return [f"{actor} corrects {label}: {figure(old)} to {figure(new)}."]
    return list(game.scenario.tell(table.state, event, viewer))


def request(game: Game, action: Action) -> str | None:
    if isinstance(action, LeaveOut):
        return f"go on without {listed(game.names[seat] for seat in action.seats)}"
    return action.proposal()


def why_over(game: Game) -> str:
    ending = _ENDINGS[game.table.ended.reason] if game.table.ended else ""
    return f"That game is over. {ending}".strip()


def last_move(lines: Iterable[Line]) -> str:
    """The first line of the latest step that stands."""
    standing = list(filter(_stands, lines))
    return next((line.text for line in standing if line.step == standing[-1].step), "")


def _stands(line: Line) -> bool:
    return not line.undone and not line.aside
