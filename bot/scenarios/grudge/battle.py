"""The single combat, the truce, the general fight and the Rout tests."""

from collections.abc import Iterator
from functools import reduce
from typing import Literal

from bot.dice.source import Dice
from bot.errors import Refusal, require
from bot.rosters.model import Role
from bot.rules.leadership import MAX_LEADERSHIP, LeadershipTest, leadership_test
from bot.rules.roll_off import roll_off
from bot.scenarios.challenge import SEATS, other
from bot.scenarios.grudge import actions as a
from bot.scenarios.grudge import events as e
from bot.scenarios.grudge.aftermath.decide import settle
from bot.scenarios.grudge.apply import apply
from bot.scenarios.grudge.state import BATTLE, Grudge, Phase
from bot.scenarios.grudge.warband import MAX_ENTRIES, Casualty, Warband
from bot.scenarios.stored import Event

_PLOT_ON = 1


def begin(state: Grudge, dice: Dice) -> Iterator[Event]:
    require(state.phase is Phase.SET_UP, "The first turn is rolled once, after the set-up.")
    rolled = roll_off(dice, "Roll-off for the first turn")
    yield e.Began(roll_off=rolled)
    yield e.TurnBegan(seat=rolled.winner, turn=1, rout_test=False)


def end_turn(state: Grudge, seat: int, dice: Dice) -> Iterator[Event]:
    require(state.phase in BATTLE, "No turn is being played now.")
    require(seat == state.active, "It is not your turn.")
    require(state.phase is not Phase.PLOT, "First test to keep the truce, or let it break.")
    require(state.testing is None, "A Rout test comes first.")
    if state.phase is Phase.TRUCE:
        roll = dice.roll(why="Truce die", seat=seat)
        yield e.TruceDie(roll=roll, plot=roll.total == _PLOT_ON)
        if roll.total == _PLOT_ON:
            return
    yield _next_turn(state)


def answer_plot(
    state: Grudge, seat: int, action: a.KeepTruce | a.BreakTruce, dice: Dice
) -> Iterator[Event]:
    require(state.phase is Phase.PLOT and seat == state.active, "Nobody of yours is plotting.")
    if isinstance(action, a.BreakTruce):
        yield e.TruceBroke(allowed=True)
    else:
        test = _test(state, seat, action, "Test to keep the truce", dice)
        yield e.TruceTested(seat=seat, entry=action.entry, test=test)
        if not test.passed:
            yield e.TruceBroke(allowed=False)
    yield _next_turn(state)


def rout_test(state: Grudge, seat: int, action: a.RoutTest | a.Rout, dice: Dice) -> Iterator[Event]:
    require(state.phase is Phase.GENERAL_FIGHT, "You are not due a Rout test.")
    late = seat == state.active and state.may_test_late
    require(seat == state.testing or late, "You are not due a Rout test.")
    if isinstance(action, a.Rout):
        yield from end_battle(state, seat, "chose")
        return
    test = _test(state, seat, action, "Rout test", dice)
    yield e.RoutTested(seat=seat, entry=action.entry, test=test)
    if not test.passed:
        yield from end_battle(state, seat, "failed")


def put_out(state: Grudge, action: a.PutOut) -> Iterator[Event]:
    require(state.phase in (Phase.TRUCE, Phase.GENERAL_FIGHT), "Nobody is fighting now.")
    band, enemy = state.warbands[action.seat], state.warbands[other(action.seat)]
    require(band.standing(action.entry), "That warrior is not on the table.")
    require(action.by is None or action.by in enemy.fielded, "That enemy is not in this game.")
    events: list[Event] = []
    by = action.by
    if action.by_new_hero:
        require(can_name_hero(enemy), "Every warrior of that warband is accounted for.")
        events.append(e.Named(seat=other(action.seat), name=action.by_new_hero, role=Role.HERO))
        by = len(enemy.entries)
    weight = 0.5 if action.half else band.entries[action.entry].casualty_weight
    casualty = Casualty(entry=action.entry, weight=weight, by=by, left_table=action.left_table)
    events.append(e.WentOut(seat=action.seat, casualty=casualty))
    if state.phase is Phase.TRUCE:
        require(
            action.entry == band.champion and by in (None, enemy.champion),
            "While the truce holds, only the champions fight.",
        )
        events.append(e.CombatEnded(loser=action.seat, earned=by is not None))
    yield from _unless_wiped_out(state, events)


def both_out(state: Grudge) -> Iterator[Event]:
    require(state.phase is Phase.TRUCE, "The single combat is not being fought now.")
    events: list[Event] = []
    for seat in SEATS:
        band = state.warbands[seat]
        assert band.champion is not None
        weight = band.entries[band.champion].casualty_weight
        events.append(e.WentOut(seat=seat, casualty=Casualty(entry=band.champion, weight=weight)))
    yield from _unless_wiped_out(state, [*events, e.CombatEnded(loser=None, earned=False)])


def can_name_hero(band: Warband) -> bool:
    room = len(band.entries) < MAX_ENTRIES
    return room and band.unlisted is not None and band.standing(band.unlisted) > 0


def end_battle(
    state: Grudge, loser: int | None, how: Literal["failed", "chose", "wiped out", "conceded"]
) -> Iterator[Event]:
    ended = e.BattleEnded(loser=loser, how=how)
    yield ended
    yield from settle(apply(state, ended))


def _unless_wiped_out(state: Grudge, events: list[Event]) -> Iterator[Event]:
    yield from events
    state = reduce(apply, events, state)
    if gone := [seat for seat in SEATS if state.warbands[seat].wiped_out]:
        yield from end_battle(state, gone[0] if len(gone) == 1 else None, "wiped out")


def _next_turn(state: Grudge) -> e.TurnBegan:
    seat = other(state.active)
    turn = state.turn + (seat == state.first)
    return e.TurnBegan(seat=seat, turn=turn, rout_test=state.warbands[seat].must_test)


def _test(state: Grudge, seat: int, action: a.Test, why: str, dice: Dice) -> LeadershipTest:
    band, able = state.warbands[seat], state.leaders(seat)
    require(able, "Nobody is left who may take the test: hired swords never do.")
    leadership = action.leadership
    if action.entry is not None:
        require(action.entry in able, "That warrior cannot take the test.")
        leadership = band.entries[action.entry].profile.ld or leadership
    if leadership is None or not 1 <= leadership <= MAX_LEADERSHIP:
        raise Refusal(f"The test needs a Leadership from 1 to {MAX_LEADERSHIP}.")
    return leadership_test(dice, leadership, why=f"{why}, Ld {leadership}", seat=seat)
