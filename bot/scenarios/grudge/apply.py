"""How each event changes a Grudge Match."""

from bot.rosters.model import Entry
from bot.scenarios.base import Corrected
from bot.scenarios.challenge import SEATS, other
from bot.scenarios.grudge import events as e
from bot.scenarios.grudge.aftermath.apply import booked
from bot.scenarios.grudge.aftermath.books import Books
from bot.scenarios.grudge.aftermath.events import Booked
from bot.scenarios.grudge.state import BATTLE, Grudge, Phase
from bot.scenarios.grudge.warband import Morale, Warband
from bot.scenarios.stored import Event


def apply(state: Grudge, event: Event) -> Grudge:
    match event:
        case e.Challenged():
            return state.but(secret=event.secret, meetings=event.meetings)
        case e.Accepted(crossing=crossing):
            return state.but(phase=Phase.WARBANDS, challenger=crossing.winner if crossing else 0)
        case e.Mustered():
            band = Warband(
                saved=event.roster,
                roster=event.roster,
                models=event.models,
                sidelined=event.sidelined,
                unlisted=event.unlisted,
            )
            return _mustered(state.with_warband(event.seat, band))
        case e.RolesNamed(seat=seat):
            return _mustered(state.with_warband(seat, _with_roles(state.warbands[seat], event)))
        case e.Named(seat=seat):
            band, entry = state.warbands[seat], Entry(name=event.name, role=event.role)
            return state.with_warband(seat, band.with_entry(len(band.entries), entry))
        case e.Nominated(seat=seat):
            return state.but(nominees=state.nominees | {seat: event.nominee})
        case e.Matched(champions=champions):
            warbands = {seat: state.warbands[seat].but(champion=champions[seat]) for seat in SEATS}
            return state.but(phase=Phase.SET_UP, warbands=warbands)
        case e.Began(roll_off=roll_off):
            return state.but(phase=Phase.TRUCE, first=roll_off.winner)
        case e.Armed(fight=fight):
            return state.but(fight=fight, rolled_last=False)
        case e.Fought(record=record) if state.fight:
            return state.but(fight=state.fight.after(record), rolled_now=True)
        case e.TruceDie(plot=True):
            return state.but(phase=Phase.PLOT)
        case e.TruceTested():
            return _remembering(state, event).but(phase=Phase.TRUCE)
        case e.TruceBroke():
            return state.but(phase=Phase.GENERAL_FIGHT)
        case e.TurnBegan(seat=seat):
            owing = seat if event.rout_test else None
            state = state.but(rolled_last=state.rolled_now, rolled_now=False)
            return state.but(active=seat, turn=event.turn, owes_test=owing, tested=False)
        case e.WentOut(seat=seat):
            band = state.warbands[seat]
            casualties = (*band.casualties, event.casualty)
            return state.with_warband(seat, band.but(casualties=casualties, told_leadership=None))
        case e.CombatEnded():
            return _combat_ended(state, event).but(phase=Phase.GENERAL_FIGHT)
        case e.RoutTested(seat=seat):
            tested = state.tested or seat == state.active
            return _remembering(state, event).but(owes_test=None, tested=tested)
        case e.BattleEnded(loser=loser):
            return _battle_ended(state).but(winner=None if loser is None else other(loser))
        case Booked(seat=seat):
            books = state.books | {seat: booked(state.books[seat], event)}
            done = all(each.closed for each in books.values())
            return state.but(books=books, phase=Phase.OVER if done else Phase.AFTERMATH)
        case Corrected():
            return _corrected(state, event.fact, int(event.new))
    return state


def _mustered(state: Grudge) -> Grudge:
    ready = all(seat in state.warbands and state.warbands[seat].ready for seat in SEATS)
    return state.but(phase=Phase.NOMINATION) if ready else state


def _with_roles(band: Warband, event: e.RolesNamed) -> Warband:
    for at, entry in enumerate(band.entries):
        named = entry.but(role=event.roles.get(at, entry.role), leader=at == event.leader)
        band = band.with_entry(at, named)
    return band


def _remembering(state: Grudge, event: e.Tested) -> Grudge:
    """A Leadership that had to be asked for is not asked for again."""
    band, leadership = state.warbands[event.seat], event.test.needed
    if event.entry is not None:
        band = band.with_leadership(event.entry, leadership)
    elif band.leader not in band.leaders():
        band = band.but(told_leadership=leadership)
    return state.with_warband(event.seat, band)


def _combat_ended(state: Grudge, event: e.CombatEnded) -> Grudge:
    if event.loser is None:
        return state
    loser, winner = event.loser, other(event.loser)
    warbands = {
        loser: state.warbands[loser].but(morale=Morale.DEMORALISED),
        winner: state.warbands[winner].but(morale=Morale.HEARTENED),
    }
    return state.but(
        warbands=warbands, owes_test=loser, duel_winner=winner if event.earned else None
    )


def _battle_ended(state: Grudge) -> Grudge:
    if state.phase not in BATTLE:
        return state.but(phase=Phase.OVER)
    books = {
        seat: Books(entries=band.entries, injuries_known=not band.injured)
        for seat, band in sorted(state.warbands.items())
    }
    return state.but(phase=Phase.AFTERMATH, books=books)


def _corrected(state: Grudge, fact: str, value: int) -> Grudge:
    if fact == "turn":
        return state.but(turn=value)
    what, seat, *entry = fact.split("-")
    band = state.warbands[int(seat)]
    band = band.with_leadership(int(entry[0]), value) if what == "ld" else band.but(models=value)
    return state.with_warband(int(seat), band)
