"""How each shared event changes a battle."""

from typing import TypeVar

from bot.scenarios.base import Adjusted, Corrected
from bot.scenarios.battle import events as e
from bot.scenarios.battle.state import Battle, Phase
from bot.scenarios.stored import Event

B = TypeVar("B", bound=Battle)


def apply(state: B, event: Event) -> B:
    if isinstance(event, e.Revised | Adjusted | Corrected):
        state = state.revised()
    match event:
        case e.Challenged():
            return state.but(terms=event.terms, escaped=event.escaped)
        case e.Accepted():
            return state.but(phase=Phase.ARMIES)
        case e.Mustered():
            return state.with_army(event.seat, event.army).revised()
        case e.Reinforced(seat=seat):
            escaped = {each: entries for each, entries in state.escaped.items() if each != seat}
            army = state.armies[seat].joined_by(event.units)
            return state.with_army(seat, army).but(escaped=escaped)
        case e.DeploymentRolled():
            return state.but(phase=Phase.CHOICE, roll_winner=event.roll_off.winner)
        case e.DeploymentChosen(picks_side=picks_side, drops_first=drops_first):
            return state.but(phase=Phase.SET_UP, picks_side=picks_side, drops_first=drops_first)
        case e.Began():
            return state.but(first=event.first)
        case e.TurnBegan(seat=seat, turn=turn):
            terms = state.terms.but(turns=max(turn, state.terms.turns))
            # After a scoring that the players broke off, the quarters are counted afresh.
            state = state.revised().but(terms=terms, quarters={})
            return state.but(phase=Phase.TURNS, active=seat, turn=turn)
        case e.Stopped():
            return state.but(phase=Phase.SCORING, cut_short=event.early)
        case e.Tested(unit=int(at)) if not state.armies[event.seat].units[at].entry.profile.ld:
            return _with_leadership(state, event.seat, at, event.own)
        case e.Marked(seat=seat):
            army = state.armies[seat]
            for at, condition in event.conditions.items():
                army = army.with_unit(at, condition=condition)
            return state.with_army(seat, army)
        case e.Counted(seat=seat):
            return state.with_army(seat, state.armies[seat].but(tally=event.tally))
        case e.Priced(seat=seat):
            return state.with_army(seat, state.armies[seat].with_unit(event.unit, cost=event.cost))
        case e.QuartersClaimed():
            return state.but(quarters=event.quarters)
        case e.MarginsSet():
            return state.but(own_margins=event.margins)
        case e.Confirmed():
            return state.but(confirmed=(*state.confirmed, event.seat))
        case e.Scored():
            return state.but(phase=Phase.OVER, result=event.result)
        case e.Conceded():
            return state.but(phase=Phase.OVER, conceded=event.seat)
        case Corrected():
            return _corrected(state, event.fact, event.new)
    return state


def _with_leadership(state: B, seat: int, at: int, leadership: int) -> B:
    army = state.armies[seat]
    entry = army.units[at].entry
    entry = entry.but(profile=entry.profile.but(ld=leadership))
    return state.with_army(seat, army.with_unit(at, entry=entry))


def _corrected(state: B, fact: str, value: float) -> B:
    match fact.split("-"):
        case ["turn"]:
            return state.but(turn=int(value))
        case ["ld", seat, at]:
            return _with_leadership(state, int(seat), int(at), int(value))
        case ["cost", seat, at]:
            army = state.armies[int(seat)].with_unit(int(at), cost=value)
            return state.with_army(int(seat), army)
    return state.but(terms=state.terms.but(**{fact: int(value)}))
