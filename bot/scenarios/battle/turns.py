"""The deployment choice and the turn counter."""

from collections.abc import Iterator

from bot.errors import require
from bot.scenarios.battle import events as e
from bot.scenarios.battle.state import MAX_TURNS, Battle, Phase
from bot.scenarios.challenge import other
from bot.scenarios.stored import Event


def require_choosing(state: Battle, seat: int) -> None:
    require(state.phase is Phase.CHOICE, "Sides are not being chosen now.")
    require(seat == state.roll_winner, "The winner of the roll-off chooses.")


def begin(first: int) -> Iterator[Event]:
    yield e.Began(first=first)
    yield e.TurnBegan(seat=first, turn=1)


def require_turns(state: Battle) -> None:
    require(state.sheet_is_open, "The first turn has not begun.")
    require(state.phase is Phase.TURNS, "The last turn is over.")


def end_turn(state: Battle, seat: int) -> Iterator[Event]:
    require_turns(state)
    require(seat == state.active, "It is not your turn.")
    if seat == state.first:
        yield e.TurnBegan(seat=other(seat), turn=state.turn)
    elif state.turn < state.terms.turns:
        yield e.TurnBegan(seat=other(seat), turn=state.turn + 1)
    else:
        yield e.Stopped(early=False)


def score_now(state: Battle) -> Iterator[Event]:
    require_turns(state)
    yield e.Stopped(early=True)


def play_on(state: Battle) -> Iterator[Event]:
    """Take up the turn that was cut short, or else add one."""
    require(state.phase is Phase.SCORING, "The battle has not stopped.")
    if state.cut_short:
        yield e.TurnBegan(seat=state.active, turn=state.turn)
    else:
        require(state.turn < MAX_TURNS, f"A battle lasts {MAX_TURNS} turns at most.")
        yield e.TurnBegan(seat=state.first, turn=state.turn + 1)
