"""Champions' Challenge, put together."""

from collections.abc import Iterable

from bot.dice.source import Dice
from bot.errors import require
from bot.scenarios.battle import battle_view
from bot.scenarios.battle.actions import EndTurn
from bot.scenarios.battle.nerve_view import BREAK, RALLY
from bot.scenarios.battle.scenario import BattleScenario
from bot.scenarios.battle.state import Phase
from bot.scenarios.challenge import SEATS
from bot.scenarios.champions import actions as a
from bot.scenarios.champions import duel, duel_view, nomination, preparation_view, telling
from bot.scenarios.champions import events as e
from bot.scenarios.champions.state import Champions
from bot.scenarios.stored import Action, Event
from bot.scenarios.view import Tap, View, Viewer


class ChampionsChallenge(BattleScenario[Champions]):
    name = "champions"
    title = "Champions' Challenge"

    def initial(self) -> Champions:
        return Champions()

    def decide(self, state: Champions, seat: int, action: Action, dice: Dice) -> Iterable[Event]:
        match action:
            case a.Deployed():
                require(state.phase is Phase.SET_UP, "The armies are not being deployed now.")
                return [e.Deployed()]
            case a.Nominate():
                return nomination.nominate(state, seat, action)
            case a.NominateUnlisted():
                return nomination.nominate_unlisted(state, seat, action)
            case a.Report():
                return duel.report(state, action, dice)
            case a.Arm():
                return duel.arm(state, seat, action)
            case a.Roll():
                return duel.roll(state, action, dice)
            case a.CatchUp():
                return duel.catch_up(state, action, dice)
            case a.Start():
                return duel.start(state, seat, action)
        return super().decide(state, seat, action, dice)

    def apply(self, state: Champions, event: Event) -> Champions:
        match event:
            case e.Deployed():
                return state.but(phase=Phase.PRELUDE)
            case e.Nominated():
                return state.but(nominees=state.nominees | {event.seat: event.champion})
            case e.Revealed():
                armies = {s: state.armies[s].joined_by(state.nominees[s].unlisted) for s in SEATS}
                return state.but(revealed=True, armies=armies)
            case e.Agreed():
                return state.but(armed=state.armed | {event.seat: event.armed}, fight=event.fight)
            case e.Fought(rounds=rounds) if state.fight:
                fight = state.fight.after(rounds[-1])
                return state.but(fight=fight, rounds=(*state.rounds, *rounds))
            case e.CaughtUp():
                return state.but(fight=event.fight)
            case e.Settled():
                return state.but(duel_winner=event.winner, chooser=event.chooser)
        return super().apply(state, event)

    def view(self, state: Champions, viewer: Viewer) -> View:
        match state.phase:
            case Phase.CHOICE:
                return preparation_view.choice(state, viewer)
            case Phase.SET_UP:
                return preparation_view.set_up(state, viewer)
            case Phase.PRELUDE if state.nominating:
                return preparation_view.nomination(state, viewer)
            case Phase.PRELUDE if state.duelling:
                return duel_view.duel(state, viewer)
            case Phase.PRELUDE:
                return duel_view.first_turn(state, viewer)
            case Phase.TURNS:
                end = Tap("end", "End turn", EndTurn())
                return battle_view.turn(state, viewer, [end], (BREAK, RALLY))
            case Phase.SCORING:
                return battle_view.scoring(state, viewer)
        return super().view(state, viewer)

    def tell(self, state: Champions, event: Event, viewer: Viewer) -> Iterable[str]:
        return [*super().tell(state, event, viewer), *telling.tell(state, event, viewer)]
