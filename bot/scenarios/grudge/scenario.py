"""Grudge Match, put together."""

from collections.abc import Iterable, Iterator

from bot.dice.source import Dice
from bot.errors import Refusal, require
from bot.rules.leadership import MAX_LEADERSHIP
from bot.rules.roll_off import roll_off
from bot.scenarios.base import Accept, Concede, KeepRoster, Outcome, Scenario, Stage
from bot.scenarios.challenge import SEATS, require_challenged
from bot.scenarios.grudge import actions as a
from bot.scenarios.grudge import battle, battle_view, duel, preparation, preparation_view
from bot.scenarios.grudge import events as e
from bot.scenarios.grudge.aftermath import decide as aftermath
from bot.scenarios.grudge.aftermath import telling as aftermath_telling
from bot.scenarios.grudge.aftermath import view as aftermath_view
from bot.scenarios.grudge.aftermath.actions import Bookkeeping
from bot.scenarios.grudge.aftermath.events import Booked, RosterUpdated
from bot.scenarios.grudge.apply import apply
from bot.scenarios.grudge.state import BATTLE, Grudge, Phase
from bot.scenarios.grudge.telling import result, tell
from bot.scenarios.grudge.warband import MAX_MODELS
from bot.scenarios.stored import Action, Event
from bot.scenarios.view import Fact, View, Viewer

_MAX_TURN = 99
_STAGES = {
    Phase.CHALLENGE: Stage.FORMING,
    Phase.AFTERMATH: Stage.AFTERMATH,
    Phase.OVER: Stage.FINISHED,
}
_VIEWS = {
    Phase.CHALLENGE: preparation_view.challenge,
    Phase.WARBANDS: preparation_view.warbands,
    Phase.NOMINATION: preparation_view.nomination,
    Phase.SET_UP: preparation_view.set_up,
    Phase.TRUCE: battle_view.truce,
    Phase.PLOT: battle_view.plot,
    Phase.GENERAL_FIGHT: battle_view.general_fight,
    Phase.AFTERMATH: aftermath_view.view,
}


class GrudgeMatch(Scenario[Grudge]):
    name = "grudge"
    title = "Grudge Match"
    points = "experience"

    def initial(self) -> Grudge:
        return Grudge()

    def decide(self, state: Grudge, seat: int, action: Action, dice: Dice) -> Iterable[Event]:
        match action:
            case a.Challenge():
                return [e.Challenged(secret=action.secret, meetings=action.past.meetings)]
            case Accept(crossed=crossed):
                require_challenged(seat, state.phase is Phase.CHALLENGE)
                crossing = roll_off(dice, "Roll-off to be the Challenger") if crossed else None
                return [e.Accepted(crossing=crossing)]
            case a.Muster():
                return preparation.muster(state, seat, action, dice)
            case a.NameRoles():
                return preparation.name_roles(state, seat, action)
            case a.Nominate():
                return preparation.nominate(state, seat, action)
            case a.Begin():
                return battle.begin(state, dice)
            case a.EndTurn():
                return battle.end_turn(state, seat, dice)
            case a.Arm():
                return duel.arm(state, action)
            case a.RollCombat():
                return duel.roll_combat(state, seat, action, dice)
            case a.KeepTruce() | a.BreakTruce():
                return battle.answer_plot(state, seat, action, dice)
            case a.RoutTest() | a.Rout():
                return battle.rout_test(state, seat, action, dice)
            case a.PutOut():
                return battle.put_out(state, action)
            case a.BothOut():
                return battle.both_out(state)
            case Bookkeeping():
                return aftermath.decide(state, seat, action, dice)
            case Concede():
                require(self.stage(state) is Stage.PLAYING, "The battle is over already.")
                return battle.end_battle(state, seat, "conceded")
        raise Refusal("That is no part of a Grudge Match.")

    def apply(self, state: Grudge, event: Event) -> Grudge:
        return apply(state, event)

    def view(self, state: Grudge, viewer: Viewer) -> View:
        if state.phase is Phase.OVER:
            return View(result(state, viewer))
        return _VIEWS[state.phase](state, viewer)

    def tell(self, state: Grudge, event: Event, viewer: Viewer) -> Iterable[str]:
        if isinstance(event, Booked):
            return aftermath_telling.tell(state, event, viewer)
        return tell(state, event, viewer)

    def stage(self, state: Grudge) -> Stage:
        return _STAGES.get(state.phase, Stage.PLAYING)

    def outcome(self, state: Grudge, viewer: Viewer) -> Outcome | None:
        if state.phase not in (Phase.AFTERMATH, Phase.OVER):
            return None
        return Outcome(
            places={seat: 1 if state.winner in (seat, None) else 2 for seat in SEATS},
            summary=result(state, viewer),
            forces={s: band.roster.name for s, band in state.warbands.items() if band.roster.name},
        )

    def facts(self, state: Grudge, viewer: Viewer) -> Iterator[Fact]:
        if self.stage(state) is not Stage.PLAYING:
            return
        for seat, band in sorted(state.warbands.items()):
            player = viewer.names[seat]
            fewest = len(band.casualties) + 1
            if band.unlisted is not None:
                fewest = max(fewest, band.models - band.standing(band.unlisted))
            yield Fact(f"models-{seat}", f"{player}'s model count", band.models, fewest, MAX_MODELS)
            for at in band.fielded:
                entry = band.entries[at]
                if entry.profile.ld:
                    label = f"Ld of {player}'s {entry.name}"
                    yield Fact(f"ld-{seat}-{at}", label, entry.profile.ld, 1, MAX_LEADERSHIP)
        if state.phase in BATTLE:
            yield Fact("turn", "the turn number", state.turn, 1, _MAX_TURN)

    def adjustable(self, state: Grudge) -> bool:
        return state.phase in (*BATTLE, Phase.AFTERMATH)

    def keeps(self, state: Grudge, event: Event) -> Iterator[KeepRoster]:
        if isinstance(event, e.Mustered) and event.remember:
            yield KeepRoster(event.seat, event.roster)
        elif isinstance(event, RosterUpdated):
            yield KeepRoster(event.seat, event.roster, was=state.warbands[event.seat].saved)
