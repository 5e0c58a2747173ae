"""Attack the Camp's own state, actions and events, and how they are decided."""

from collections.abc import Iterator
from typing import ClassVar

from bot.dice.source import Dice
from bot.errors import require
from bot.rules.roll_off import RollOff, roll_off
from bot.scenarios.battle import actions as a
from bot.scenarios.battle import events as e
from bot.scenarios.battle import nerve, sheet, turns
from bot.scenarios.battle.state import Battle, Line, Phase
from bot.scenarios.challenge import SEATS
from bot.scenarios.stored import Action, Event
from bot.wording import listed

CAMP_POINTS = 100


class Camp(Battle):
    held: dict[int, tuple[int, ...]] = {}
    """For each seat, the turns that it ended in the enemy camp."""

    def turns_ended(self, seat: int) -> int:
        """How many of its own turns this seat has played to the end."""
        stopped_after = self.phase is Phase.SCORING and not self.cut_short
        return self.turn if stopped_after or self.active != seat == self.first else self.turn - 1

    def bonuses(self, seat: int) -> Iterator[Line]:
        if held := self.held.get(seat):
            yield Line(heading=f"Enemy camp, {in_turns(held)}", points=CAMP_POINTS * len(held))


def in_turns(held: tuple[int, ...]) -> str:
    return f"turn{'s' * (len(held) > 1)} {listed(map(str, held))}" if held else "no turn"


class Begin(Action, kind="camp.begin"):
    finished_first: int


class HoldCamp(Action, kind="camp.hold"):
    """End the turn with a unit in the enemy camp."""


class CorrectCamp(Action, kind="camp.correct"):
    held: dict[int, tuple[int, ...]]


class BreakTest(a.BreakTest, kind="camp.break_test"):
    """`lost_by` is before the camps and the musicians are counted."""

    in_camp: bool = False
    enemy_in_camp: bool = False
    musician: bool = False
    enemy_musician: bool = False


class RallyTest(a.RallyTest, kind="camp.rally_test"):
    near_camp: bool = False


class LootTest(a.Test, kind="camp.loot_test"):
    immune: bool = False


class LeaveTest(a.Test, kind="camp.leave_test"):
    fleeing: bool = False


class FirstTurnRolled(Event, kind="camp.first_turn_rolled"):
    roll_off: RollOff


class Held(e.Revised, kind="camp.held"):
    turning_point: ClassVar[bool] = True

    seat: int
    turn: int


class CampCorrected(e.Revised, kind="camp.corrected"):
    held: dict[int, tuple[int, ...]]


class CombatCounted(Event, kind="camp.combat_counted"):
    seat: int
    unit: int | None
    bonuses: dict[str, int]
    """To this unit's side of the result."""
    lost_by: int


class LootTested(e.Tested, kind="camp.loot_tested"):
    pass


class LeaveTested(e.Tested, kind="camp.leave_tested"):
    pass


def begin(state: Camp, action: Begin, dice: Dice) -> Iterator[Event]:
    require(state.phase is Phase.SET_UP, "The armies are not being deployed now.")
    bonus = (0, 1) if action.finished_first else (1, 0)
    rolled = roll_off(dice, "Roll-off for the first turn", bonus)
    yield FirstTurnRolled(roll_off=rolled)
    yield from turns.begin(rolled.winner)


def why_not_hold(state: Camp, seat: int) -> str | None:
    latest = (
        state.turn
        if state.phase is Phase.TURNS and seat == state.active
        else state.turns_ended(seat)
    )
    if latest in state.held.get(seat, ()):
        return f"You have the camp's {CAMP_POINTS} points for turn {latest}. It scores once a turn."
    return None


def hold(state: Camp, seat: int) -> Iterator[Event]:
    reason = why_not_hold(state, seat)
    require(not reason, reason or "")
    ending = list(turns.end_turn(state, seat))
    yield Held(seat=seat, turn=state.turn)
    yield from ending


def correct(state: Camp, action: CorrectCamp) -> Iterator[Event]:
    sheet.require_open(state)
    held = {seat: tuple(sorted(set(action.held[seat]))) for seat in SEATS if action.held.get(seat)}
    yield e.Unchanged() if held == state.held else CampCorrected(held=held)


def break_test(state: Camp, action: BreakTest, dice: Dice) -> Iterator[Event]:
    turns.require_turns(state)
    bonuses = {}
    if action.in_camp and not action.immune:
        bonuses["its own camp"] = 1
    if action.enemy_in_camp:
        bonuses["the enemy's camp"] = -1
    if action.lost_by == sum(bonuses.values()) and action.musician != action.enemy_musician:
        bonuses |= {"its musician": 1} if action.musician else {"the enemy's musician": -1}
    lost_by = action.lost_by - sum(bonuses.values())
    if bonuses or lost_by <= 0:
        yield CombatCounted(seat=action.seat, unit=action.unit, bonuses=bonuses, lost_by=lost_by)
    if lost_by > 0:
        yield from nerve.break_test(state, action.but(lost_by=lost_by), dice)


def rally_test(state: Camp, action: RallyTest, dice: Dice) -> Iterator[Event]:
    return nerve.rally_test(state, action, dice, {"its camp": 1} if action.near_camp else {})


def loot_test(state: Camp, action: LootTest, dice: Dice) -> Iterator[Event]:
    event = nerve.untested(state, action, LootTested)
    yield event if action.immune else nerve.rolled(event, action, dice, "Loot test")


def leave_test(state: Camp, action: LeaveTest, dice: Dice) -> Iterator[Event]:
    event = nerve.untested(state, action, LeaveTested)
    yield event if action.fleeing else nerve.rolled(event, action, dice, "Test to leave the camp")
