"""A Grudge Match in words."""

from collections.abc import Iterator

from bot.rules.combat import tell_round
from bot.scenarios.challenge import SEATS, other
from bot.scenarios.duelling import introduce
from bot.scenarios.grudge import events as e
from bot.scenarios.grudge.state import Grudge, Nominee
from bot.scenarios.stored import Event
from bot.scenarios.view import Viewer
from bot.wording import listed, plural, shorten

_MAX_NAME = 40


def warrior(state: Grudge, seat: int, at: int) -> str:
    return shorten(state.warbands[seat].entries[at].name, _MAX_NAME)


def whose(state: Grudge, viewer: Viewer, seat: int, at: int) -> str:
    band, player = state.warbands[seat], viewer.names[seat]
    if at == band.unlisted:
        return f"One of {player}'s warriors"
    if (band.entries[at].count or 0) > 1:
        return f"One of {player}'s {warrior(state, seat, at)}"
    return f"{player}'s {warrior(state, seat, at)}"


def champion_names(state: Grudge, viewer: Viewer) -> list[str]:
    """Their own names where the rosters give two that differ, and else whose they are."""
    names = [warrior(state, seat, state.warbands[seat].champion or 0) for seat in SEATS]
    if names[0] != names[1] and all(band.unlisted is None for band in state.warbands.values()):
        return names
    return [f"{viewer.names[seat]}'s {names[seat]}" for seat in SEATS]


def nominee_name(state: Grudge, seat: int, nominee: Nominee) -> str:
    band = state.warbands[seat]
    if nominee.entry == band.unlisted:
        return "a hero" if nominee.hero else "a henchman"
    one_of = "one of " if (band.entries[nominee.entry].count or 0) > 1 else ""
    return one_of + warrior(state, seat, nominee.entry)


def tell(state: Grudge, event: Event, viewer: Viewer) -> Iterator[str]:
    names = viewer.names
    match event:
        case e.Challenged():
            yield f"{names[0]} challenges {names[1]} to settle a grudge."
        case e.Accepted(crossing=crossing):
            if crossing:
                yield f"The challenges cross. Roll-off: {crossing.told(names)}."
                yield f"{names[crossing.winner]} is the Challenger."
            else:
                yield f"{names[1]} accepts, and is the Defender."
        case e.Mustered(seat=seat, roster=roster):
            called = f"{shorten(roster.name, _MAX_NAME)}, " if roster.name else ""
            yield f"{names[seat]} brings {called}{plural(event.models, 'model')}."
            for at, roll in event.old_wounds.items():
                follows = "Out for this game." if at in event.sidelined else "Fit to fight."
                yield f"{warrior(state, seat, at)}'s old wound: {roll}. {follows}"
        case e.RolesNamed(seat=seat):
            heroes = listed(warrior(state, seat, at) for at in state.warbands[seat].heroes)
            yield f"{names[seat]}'s heroes: {heroes}."
        case e.Nominated(seat=seat):
            if not state.secret or viewer.seat == seat:
                yield _sends(state, viewer, seat)
            elif not event.changed and len(state.nominees) == 1:
                yield f"{names[seat]} has chosen a champion."
        case e.Revealed():
            yield "The champions step out. " + " ".join(_sends(state, viewer, s) for s in SEATS)
        case e.Began(roll_off=roll_off):
            yield f"First turn: {roll_off.told(names)}. {names[roll_off.winner]} begins."
        case e.Armed(fight=fight):
            yield from map(introduce, fight.fighters, champion_names(state, viewer))
        case e.Fought(record=record) if state.fight:
            yield from tell_round(record, state.fight.fighters, champion_names(state, viewer))
        case e.TruceDie(roll=roll, plot=plot):
            follows = "A plot is afoot!" if plot else "The truce holds."
            yield f"{names[state.active]}'s truce die: {roll}. {follows}"
        case e.TruceTested():
            held = " The truce holds." if event.test.passed else ""
            yield f"Test to keep the truce, {_tested(state, event)}.{held}"
        case e.TruceBroke(allowed=allowed):
            cause = f"{names[state.active]} lets the plot go ahead. " if allowed else ""
            yield f"{cause}The truce is broken: everyone fights!"
        case e.TurnBegan(seat=seat):
            yield f"Turn {event.turn}: {names[seat]}."
        case e.WentOut(seat=seat, casualty=casualty):
            fate = "leaves the table" if casualty.left_table else "is out of action"
            by = "" if casualty.by is None else f", by {warrior(state, other(seat), casualty.by)}"
            half = " (half a casualty)" if casualty.weight == 0.5 else ""
            yield f"{whose(state, viewer, seat, casualty.entry)} {fate}{by}{half}."
        case e.CombatEnded(loser=None):
            yield "Nobody wins the single combat. The truce is over: everyone fights!"
        case e.CombatEnded(loser=int(loser)):
            yield f"{names[other(loser)]} wins the single combat. Now everyone fights!"
        case e.RoutTested(seat=seat):
            follows = "fights on" if event.test.passed else "routs"
            yield f"Rout test, {_tested(state, event)}. {names[seat]} {follows}."
        case e.BattleEnded():
            yield _ending(event, viewer)


def result(state: Grudge, viewer: Viewer) -> str:
    return "A draw." if state.winner is None else f"{viewer.names[state.winner]} wins."


def _sends(state: Grudge, viewer: Viewer, seat: int) -> str:
    nominee = state.nominees[seat]
    excuse = "" if nominee.hero else " has no hero available, and"
    return f"{viewer.names[seat]}{excuse} sends {nominee_name(state, seat, nominee)}."


def _tested(state: Grudge, event: e.Tested) -> str:
    by = "the best left" if event.entry is None else warrior(state, event.seat, event.entry)
    return f"Ld {event.test.needed} ({by}): {event.test}"


def _ending(event: e.BattleEnded, viewer: Viewer) -> str:
    if event.loser is None:
        return "Nobody is left standing. It is a draw."
    loser, winner = viewer.names[event.loser], viewer.names[other(event.loser)]
    cause = {
        "failed": "",
        "chose": f"{loser} routs by choice. ",
        "wiped out": f"{loser} has nobody left. ",
        "conceded": f"{loser} concedes. ",
    }[event.how]
    return f"{cause}{winner} wins the Grudge Match."
