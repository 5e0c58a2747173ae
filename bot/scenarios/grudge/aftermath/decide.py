"""The order of the bookkeeping, and what follows by itself."""

from collections.abc import Iterator

from bot.dice.source import Dice
from bot.errors import Refusal, require
from bot.scenarios.challenge import SEATS
from bot.scenarios.grudge.aftermath import actions as a
from bot.scenarios.grudge.aftermath import events as e
from bot.scenarios.grudge.aftermath import experience, injuries, roster
from bot.scenarios.grudge.aftermath.books import Chore
from bot.scenarios.grudge.apply import apply
from bot.scenarios.grudge.state import Grudge, Phase
from bot.scenarios.stored import Event


def decide(state: Grudge, seat: int, action: a.Bookkeeping, dice: Dice) -> Iterator[Event]:
    require(state.phase is Phase.AFTERMATH, "That comes after the battle.")
    rolling = isinstance(action, a.RollAdvances | a.TakeAdvance | a.RollAgain)
    for event in _asked_for(state, seat, action, dice):
        yield event
        state = apply(state, event)
    while rolling and state.books[seat].chore is Chore.ADVANCES:
        rolled = experience.roll_advance(state, seat, dice)
        yield rolled
        state = apply(state, rolled)
        if not rolled.advance.asks:
            taken = experience.take_advance(state.books[seat], seat, a.TakeAdvance())
            yield taken
            state = apply(state, taken)
    yield from settle(state)


def settle(state: Grudge) -> Iterator[Event]:
    """Experience waits for the injuries alone, and only a roster has anything to save."""
    for seat in state.books:
        if state.books[seat].chore is Chore.EXPERIENCE:
            awarded = experience.award(state, seat)
            yield awarded
            state = apply(state, awarded)
        if state.books[seat].chore is Chore.ROSTER and state.warbands[seat].unlisted is not None:
            yield e.BooksClosed(seat=seat, by_choice=False)


def skipping(state: Grudge, seat: int) -> list[int]:
    """One tap skips for both, but never cuts short an opponent who has begun."""
    books = state.books
    return [s for s in SEATS if not books[s].closed and (s == seat or not books[s].begun)]


def _asked_for(state: Grudge, seat: int, action: a.Bookkeeping, dice: Dice) -> Iterator[Event]:
    books = state.books[seat]
    match action, books.chore:
        case a.SkipBooks(), _ if skipping(state, seat):
            for each in skipping(state, seat):
                if state.books[each].awards is None:
                    yield experience.award(state, each).but(owed=())
                yield e.BooksClosed(seat=each, by_choice=True)
        case a.RollInjuries() as rolling, Chore.INJURIES:
            yield injuries.roll(state, seat, rolling, dice)
        case a.ReportDead() as report, Chore.INJURIES:
            yield injuries.report(state, seat, report)
        case a.SettleFate() as fate, Chore.FATE:
            yield injuries.settle_fate(state, seat, fate, dice)
        case a.RollAdvances(), Chore.ADVANCES:
            pass
        case a.TakeAdvance() as choice, Chore.CHOICE:
            yield experience.take_advance(books, seat, choice)
        case a.RollAgain(), Chore.CHOICE:
            yield experience.refuse_advance(books, seat)
        case a.CloseBooks(save=True), Chore.ROSTER:
            yield roster.update(state.warbands[seat], books, seat, dice)
        case a.CloseBooks(), Chore.ROSTER:
            yield e.BooksClosed(seat=seat, by_choice=True)
        case _:
            raise Refusal("That is not your next step. See the board.")
