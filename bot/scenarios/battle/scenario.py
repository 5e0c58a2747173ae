"""A battle, put together. A scenario handles what is its own, and passes the rest up to this."""

from collections.abc import Iterable, Iterator

from bot.dice.source import Dice
from bot.errors import Refusal
from bot.rules.leadership import MAX_LEADERSHIP
from bot.scenarios.base import Accept, Concede, KeepRecord, Outcome, Scenario, Stage
from bot.scenarios.battle import actions as a
from bot.scenarios.battle import events as e
from bot.scenarios.battle import muster, nerve, preparation_view, sheet, telling, turns
from bot.scenarios.battle.apply import B, apply
from bot.scenarios.battle.army import MAX_COST
from bot.scenarios.battle.fallen import record_of
from bot.scenarios.battle.state import MAX_SIZE, MAX_TURNS, MIN_SIZE, Phase
from bot.scenarios.challenge import SEATS, other, require_challenged
from bot.scenarios.stored import Action, Event
from bot.scenarios.view import Fact, View, Viewer

_STAGES = {Phase.CHALLENGE: Stage.FORMING, Phase.OVER: Stage.FINISHED}


class BattleScenario(Scenario[B]):
    points = "victory points"

    def decide(self, state: B, seat: int, action: Action, dice: Dice) -> Iterable[Event]:
        match action:
            case a.Challenge():
                return muster.challenge(action)
            case Accept():
                require_challenged(seat, state.phase is Phase.CHALLENGE)
                return [e.Accepted()]
            case a.Muster():
                return muster.muster(state, seat, action, dice)
            case a.Clarify():
                return muster.clarify(state, seat, action, dice)
            case a.Reinforce():
                return muster.reinforce(state, seat, action, dice)
            case a.TakeFirstDrop():
                turns.require_choosing(state, seat)
                return [e.DeploymentChosen(picks_side=other(seat), drops_first=seat)]
            case a.TakeSide():
                turns.require_choosing(state, seat)
                first = state.first_drop_after_side(action.more_units)
                return [e.DeploymentChosen(picks_side=seat, drops_first=first)]
            case a.EndTurn():
                return turns.end_turn(state, seat)
            case a.ScoreNow():
                return turns.score_now(state)
            case a.PlayOn():
                return turns.play_on(state)
            case a.BreakTest():
                return nerve.break_test(state, action, dice)
            case a.RallyTest():
                return nerve.rally_test(state, action, dice)
            case a.Mark():
                return sheet.mark(state, action)
            case a.Count():
                return sheet.count(state, action)
            case a.Price():
                return sheet.price(state, action)
            case a.ClaimQuarters():
                return sheet.claim_quarters(state, action)
            case a.SetMargins():
                return sheet.set_margins(state, action)
            case a.Confirm():
                return sheet.confirm(state, seat)
            case Concede():
                return [e.Conceded(seat=seat)]
        raise Refusal(f"That is no part of {self.title}.")

    def apply(self, state: B, event: Event) -> B:
        return apply(state, event)

    def view(self, state: B, viewer: Viewer) -> View:
        if state.phase is Phase.CHALLENGE:
            return preparation_view.challenge(state, viewer)
        if state.phase is Phase.ARMIES:
            return preparation_view.armies(state, viewer)
        return View(telling.ending(state, viewer))

    def tell(self, state: B, event: Event, viewer: Viewer) -> Iterable[str]:
        return telling.tell(state, event, viewer)

    def stage(self, state: B) -> Stage:
        return _STAGES.get(state.phase, Stage.PLAYING)

    def outcome(self, state: B, viewer: Viewer) -> Outcome | None:
        if state.phase is not Phase.OVER:
            return None
        result = state.result
        loser = other(result.leader) if result and result.victory else state.conceded
        return Outcome(
            places={seat: 2 if seat == loser else 1 for seat in SEATS},
            summary=telling.ending(state, viewer),
            scores=dict(enumerate(result.totals)) if result else {},
            forces={seat: army.name for seat, army in state.armies.items() if army.name},
        )

    def facts(self, state: B, viewer: Viewer) -> Iterator[Fact]:
        if self.stage(state) is not Stage.PLAYING:
            return
        yield Fact("size", "the battle's size in points", state.size, MIN_SIZE, MAX_SIZE)
        if state.phase is not Phase.SCORING:
            yield Fact(
                "turns", "the number of turns", state.terms.turns, state.turn or 1, MAX_TURNS
            )
        if state.phase is Phase.TURNS:
            yield Fact("turn", "the turn number", state.turn, 1, state.terms.turns)
        for seat in SEATS if state.sheet_is_open else ():
            for at, unit in enumerate(state.armies[seat].units):
                name = telling.whose(state, viewer, seat, at)
                if unit.cost is not None:
                    label = f"the cost of {name}"
                    yield Fact(f"cost-{seat}-{at}", label, unit.cost, 0, MAX_COST, whole=False)
                if ld := unit.entry.profile.ld:
                    yield Fact(f"ld-{seat}-{at}", f"the Ld of {name}", ld, 1, MAX_LEADERSHIP)

    def adjustable(self, state: B) -> bool:
        return state.sheet_is_open

    def keeps(self, state: B, event: Event) -> Iterator[KeepRecord]:
        if isinstance(event, e.Ended):
            yield from (KeepRecord(seat, record_of(state, seat)) for seat in SEATS)
