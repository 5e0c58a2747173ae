"""After the battle: who survived, and the experience that they earn."""

from collections.abc import Iterator

from bot.errors import require
from bot.scenarios.challenge import SEATS, other
from bot.scenarios.grudge import actions as a
from bot.scenarios.grudge import events as e
from bot.scenarios.grudge.apply import apply
from bot.scenarios.grudge.state import Award, Grudge, Phase
from bot.scenarios.grudge.warband import Warband
from bot.scenarios.stored import Event

_CHAMPION_BONUS = 2


def injured(band: Warband) -> list[int]:
    """The casualties whose fate the experience depends on, by their place among all of them."""
    return [
        place
        for place, casualty in enumerate(band.casualties)
        if not casualty.left_table and casualty.entry != band.unlisted
    ]


def reporting(state: Grudge) -> list[int]:
    return [seat for seat in SEATS if seat not in state.dead and injured(state.warbands[seat])]


def report_dead(state: Grudge, seat: int, action: a.ReportDead) -> Iterator[Event]:
    require(state.phase is Phase.INJURIES, "Injuries come after the battle.")
    require(seat in reporting(state), "You have no injuries left to report.")
    require(set(action.dead) <= set(injured(state.warbands[seat])), "Only a casualty can die.")
    reported = e.DeadReported(seat=seat, dead=action.dead)
    yield reported
    yield from settle(apply(state, reported))


def settle(state: Grudge) -> Iterator[Event]:
    if state.phase is Phase.INJURIES and not reporting(state):
        yield e.Awarded(awards={seat: tuple(awards(state, seat)) for seat in SEATS})


def awards(state: Grudge, seat: int) -> Iterator[Award]:
    band, enemy = state.warbands[seat], state.warbands[other(seat)]
    dead = [band.casualties[place].entry for place in state.dead.get(seat, ())]
    for at in band.fielded:
        entry = band.entries[at]
        earns = entry.gains_experience and not entry.animal and at != band.unlisted
        if earns and dead.count(at) < band.size(at):
            kills = sum(casualty.by == at for casualty in enemy.casualties)
            yield Award(
                entry=at,
                survived=1,
                led=int(seat == state.winner and at == band.leader),
                kills=kills if entry.is_character else 0,
                champion=_CHAMPION_BONUS * (seat == state.duel_winner and at == band.champion),
            )
