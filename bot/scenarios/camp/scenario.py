"""Attack the Camp, put together."""

from collections.abc import Iterable

from bot.dice.source import Dice
from bot.scenarios.battle.scenario import BattleScenario
from bot.scenarios.battle.state import Phase
from bot.scenarios.camp import rules as r
from bot.scenarios.camp import view
from bot.scenarios.camp.rules import Camp
from bot.scenarios.stored import Action, Event
from bot.scenarios.view import View, Viewer

_VIEWS = {
    Phase.CHOICE: view.choice,
    Phase.SET_UP: view.set_up,
    Phase.TURNS: view.turn,
    Phase.SCORING: view.scoring,
}


class AttackTheCamp(BattleScenario[Camp]):
    name = "camp"
    title = "Attack the Camp"

    def initial(self) -> Camp:
        return Camp()

    def decide(self, state: Camp, seat: int, action: Action, dice: Dice) -> Iterable[Event]:
        match action:
            case r.Begin():
                return r.begin(state, action, dice)
            case r.HoldCamp():
                return r.hold(state, seat)
            case r.CorrectCamp():
                return r.correct(state, action)
            case r.BreakTest():
                return r.break_test(state, action, dice)
            case r.RallyTest():
                return r.rally_test(state, action, dice)
            case r.LootTest():
                return r.loot_test(state, action, dice)
            case r.LeaveTest():
                return r.leave_test(state, action, dice)
        return super().decide(state, seat, action, dice)

    def apply(self, state: Camp, event: Event) -> Camp:
        state = super().apply(state, event)
        match event:
            case r.Held(seat=seat):
                held = tuple(sorted((*state.held.get(seat, ()), event.turn)))
                return state.but(held=state.held | {seat: held})
            case r.CampCorrected():
                return state.but(held=event.held)
        return state

    def view(self, state: Camp, viewer: Viewer) -> View:
        return _VIEWS.get(state.phase, super().view)(state, viewer)

    def tell(self, state: Camp, event: Event, viewer: Viewer) -> Iterable[str]:
        return [*super().tell(state, event, viewer), *view.tell(state, event, viewer)]
