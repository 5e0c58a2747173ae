"""Filling in the score sheet, and confirming it."""

from collections.abc import Iterator

from bot.errors import require
from bot.scenarios.battle import actions as a
from bot.scenarios.battle import events as e
from bot.scenarios.battle.army import MAX_COST, MAX_UNITS
from bot.scenarios.battle.muster import doubts
from bot.scenarios.battle.score import result, unpriced
from bot.scenarios.battle.state import Battle, Phase
from bot.scenarios.challenge import SEATS, other
from bot.scenarios.stored import Event
from bot.wording import figure


def require_open(state: Battle) -> None:
    require(state.sheet_is_open, "There is nothing to score before the first turn.")


def mark(state: Battle, action: a.Mark) -> Iterator[Event]:
    require_open(state)
    army = state.armies[action.seat]
    changed = {at: now for at, now in action.conditions.items() if now != army.units[at].condition}
    yield e.Marked(seat=action.seat, conditions=changed) if changed else e.Unchanged()


def count(state: Battle, action: a.Count) -> Iterator[Event]:
    require_open(state)
    tally, army = action.tally, state.armies[action.seat]
    costs = (*tally.lost, *tally.halved, *tally.killed)
    require(len(costs) <= MAX_UNITS, f"That is over {MAX_UNITS} costs for one army.")
    for cost in costs:
        _require_cost(cost)
    # Summoned units and a size that was only assumed leave room for more than the whole army.
    require(
        sum(costs) <= 2 * state.size,
        f"Those losses come to {figure(sum(costs))} points, in a battle of {figure(state.size)}. "
        "Check the costs, or change the size with /game correct.",
    )
    yield e.Unchanged() if tally == army.tally else e.Counted(seat=action.seat, tally=tally)


def price(state: Battle, action: a.Price) -> Iterator[Event]:
    require_open(state)
    for seat, at, cost in action.costs:
        _require_cost(cost)
        yield e.Priced(seat=seat, unit=at, cost=cost)
        units = state.armies[seat].units
        rider = units[at].rider
        if rider is not None and (both := units[rider].entry.points) is not None:
            require(cost <= both, f"Rider and mount together cost only {figure(both)}.")
            yield e.Priced(seat=seat, unit=rider, cost=both - cost)


def _require_cost(cost: float) -> None:
    require(0 <= cost <= MAX_COST, f"A cost is from 0 to {figure(MAX_COST)}, not {figure(cost)}.")


def claim_quarters(state: Battle, action: a.ClaimQuarters) -> Iterator[Event]:
    require(state.phase is Phase.SCORING, "Table quarters are counted when the battle ends.")
    first, second = (set(action.quarters.get(seat, ())) for seat in SEATS)
    require(
        not first & second,
        "A quarter is claimed by both. If both are in it, it is contested, and nobody holds it.",
    )
    quarters = {seat: held for seat, held in action.quarters.items() if held}
    yield e.Unchanged() if quarters == state.quarters else e.QuartersClaimed(quarters=quarters)


def set_margins(state: Battle, action: a.SetMargins) -> Iterator[Event]:
    require_open(state)
    margins = action.margins
    require(
        0 < margins.minor < margins.solid < margins.massacre,
        "Each victory must need a greater lead than the one before.",
    )
    yield e.Unchanged() if margins == state.margins else e.MarginsSet(margins=margins)


def confirm(state: Battle, seat: int) -> Iterator[Event]:
    require(state.phase is Phase.SCORING, "The score is confirmed once the battle has ended.")
    require(seat not in state.confirmed, "You have confirmed. Now your opponent must.")
    settled = not any(doubts(army).open for army in state.armies.values())
    require(settled and not unpriced(state), "First answer the question on the board.")
    yield e.Confirmed(seat=seat)
    if other(seat) in state.confirmed:
        yield e.Scored(result=result(state))
