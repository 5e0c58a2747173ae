"""The challenge, reported from the table or rolled by the bot, and what it leaves."""

from collections.abc import Iterator, Mapping, Sequence

from bot.dice.source import Dice
from bot.errors import Refusal, require
from bot.rules.combat import Fight, Stance, fight_on, fight_round, start_fight
from bot.rules.roll_off import roll_off
from bot.scenarios.battle import turns
from bot.scenarios.battle.army import Condition, Fate
from bot.scenarios.battle.events import Followed
from bot.scenarios.battle.state import Phase
from bot.scenarios.challenge import SEATS, other
from bot.scenarios.champions import actions as a
from bot.scenarios.champions import events as e
from bot.scenarios.champions.state import Champions, Rank
from bot.scenarios.stored import Event


def _require_duel(state: Champions) -> None:
    require(state.revealed, "The champions have yet to be revealed.")
    require(state.duelling, "The challenge is over. Undo takes back its result.")


def report(state: Champions, action: a.Report, dice: Dice) -> Iterator[Event]:
    _require_duel(state)
    for seat, wounds in action.survivors.items():
        require(len(wounds) == len(state.duellists(seat)), "Give the wounds of each survivor.")
        require(
            not wounds or any(each.left for each in wounds),
            "A side with no wounds left is dead. Report that result instead.",
        )
    return _settle(state, action.survivors, dice)


def arm(state: Champions, seat: int, action: a.Arm) -> Iterator[Event]:
    _require_duel(state)
    require(not (state.fight and state.fight.rounds), "The fight has begun.")
    require(action.armed != state.armed.get(seat), "That is your champion already.")
    duellists, fighter = state.duellists(seat), action.armed.fighter
    rides = len(duellists) > 1
    require(
        fighter.mount_fights_on or not rides,
        "Your champion's monster or chariot fights too. Add: on Griffon (WS5 S5 T5 W4 I5 A4).",
    )
    require(
        rides or not duellists or not fighter.mount_fights_on,
        "Your champion was named with no monster or chariot. Put “steed” among a steed's stats.",
    )
    armed = state.armed | {seat: action.armed}
    fight = start_fight(*(armed[each].fighter for each in SEATS)) if other(seat) in armed else None
    yield e.Agreed(seat=seat, armed=action.armed, fight=fight)


def _fight(state: Champions) -> Fight:
    _require_duel(state)
    if not state.fight:
        raise Refusal("Both players must first agree to let me fight it.")
    return state.fight


def roll(state: Champions, action: a.Roll, dice: Dice) -> Iterator[Event]:
    fight = _fight(state)
    if not fight.over:
        targets = (state.armed[0].mount_first, state.armed[1].mount_first)
        if action.to_the_end:
            fight, rounds = fight_on(fight, dice, mount_first=targets)
        else:
            fight, record = fight_round(fight, dice, mount_first=targets)
            rounds = (record,)
        yield e.Fought(rounds=rounds)
    yield from _settle_if_over(state, fight, dice)


def catch_up(state: Champions, action: a.CatchUp, dice: Dice) -> Iterator[Event]:
    fight = _fight(state).after_table_round()
    for seat, (rider, mount) in enumerate(action.wounds):
        fight = fight.with_side(seat, wounds=rider, mount_wounds=mount)
    yield e.CaughtUp(fight=fight)
    yield from _settle_if_over(state, fight, dice)


def wounds_in(state: Champions, fight: Fight, seat: int) -> tuple[a.Wounds, ...]:
    now, fresh = fight.sides[seat], start_fight(*fight.fighters).sides[seat]
    both = (
        a.Wounds(left=now.wounds, size=fresh.wounds),
        a.Wounds(left=now.mount_wounds, size=fresh.mount_wounds),
    )
    return both[: len(state.duellists(seat))]


def _settle_if_over(state: Champions, fight: Fight, dice: Dice) -> Iterator[Event]:
    if fight.over:
        standing = (seat for seat in SEATS if fight.sides[seat].stance is not Stance.OUT)
        yield from _settle(state, {seat: wounds_in(state, fight, seat) for seat in standing}, dice)


def _settle(
    state: Champions, survivors: Mapping[int, Sequence[a.Wounds]], dice: Dice
) -> Iterator[Event]:
    for seat in SEATS:
        if conditions := _conditions(state, seat, survivors.get(seat)):
            yield Followed(seat=seat, conditions=conditions)
    standing = tuple(sorted(survivors))
    if len(standing) == 1:
        (winner,) = standing
        yield e.Settled(standing=standing, winner=winner, chooser=other(winner), roll_off=None)
    else:
        rolled = roll_off(dice, "Roll-off to say who starts")
        yield e.Settled(standing=standing, winner=None, chooser=rolled.winner, roll_off=rolled)


def _conditions(
    state: Champions, seat: int, wounds: Sequence[a.Wounds] | None
) -> dict[int, Condition]:
    """`wounds` is None for a side that died."""
    champion, units, places = state.nominees[seat], state.armies[seat].units, state.duellists(seat)
    if wounds is not None:
        return {
            at: units[at].reduced_to(state.edition, each.left, each.size)
            for at, each in zip(places, wounds, strict=True)
        }
    if champion.rank is Rank.UNIT_CHAMPION and champion.unit is not None:
        unit = units[champion.unit]
        if (size := unit.condition.size) and not unit.lone:
            return {champion.unit: unit.reduced_to(state.edition, size - 1, size)}
    return {at: units[at].condition.but(fate=Fate.DESTROYED) for at in places}


def start(state: Champions, seat: int, action: a.Start) -> Iterator[Event]:
    choosing = state.phase is Phase.PRELUDE and state.chooser is not None
    require(choosing, "The first turn is not being chosen now.")
    require(seat == state.chooser, "It is for your opponent to say who starts.")
    return turns.begin(action.first)
