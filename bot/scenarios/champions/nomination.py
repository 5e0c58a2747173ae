"""Who may be a champion, the secret choice and the reveal."""

from collections.abc import Iterator

from bot.errors import Refusal, require
from bot.rosters.model import Entry, Role
from bot.scenarios.battle.army import Army, Unit
from bot.scenarios.battle.telling import unit_name
from bot.scenarios.challenge import other
from bot.scenarios.champions import actions as a
from bot.scenarios.champions import events as e
from bot.scenarios.champions.state import Champion, Champions, Rank
from bot.scenarios.stored import Event

_WHY_NOT = {
    Rank.UNIT_CHAMPION: "A unit champion fights only for an army with no hero but its general.",
    Rank.GENERAL: "The general fights only for an army with no other hero and no unit champion.",
}


def rank_of(entry: Entry) -> Rank | None:
    if entry.leader:
        return Rank.GENERAL
    if entry.is_character:
        return Rank.HERO
    return Rank.UNIT_CHAMPION if entry.champion else None


def why_not(army: Army, rank: Rank | None) -> str | None:
    """Without a roster, the bot takes a player's word for all but the heroes that it has met."""
    if rank is None:
        return "That is neither a character nor a unit with a champion."
    ladder, present = list(Rank), set(map(rank_of, army.entries.values()))
    return _WHY_NOT[rank] if present.intersection(ladder[: ladder.index(rank)]) else None


def eligible(army: Army) -> list[int]:
    return [at for at, entry in army.entries.items() if not why_not(army, rank_of(entry))]


def candidate_name(army: Army, at: int) -> str:
    entry = army.units[at].entry
    if entry.champion and rank_of(entry) is Rank.UNIT_CHAMPION:
        return f"{entry.champion.name} of {unit_name(army, at)}"
    return unit_name(army, at)


def require_nominating(state: Champions) -> None:
    require(not state.revealed, "The champions are revealed, and can no longer be changed.")
    require(state.nominating, "Champions are named once both armies are deployed.")


def nominate(state: Champions, seat: int, action: a.Nominate) -> Iterator[Event]:
    require_nominating(state)
    army, at = state.armies[seat], action.unit
    rank = _allowed(army, rank_of(army.entries[at]) if at in army.entries else None)
    champion = Champion(rank=rank, name=candidate_name(army, at), unit=at, spell=action.spell)
    return _seal(state, seat, champion)


def nominate_unlisted(state: Champions, seat: int, action: a.NominateUnlisted) -> Iterator[Event]:
    require_nominating(state)
    army = state.armies[seat]
    require(not army.listed, "Name a champion from your roster.")
    champion = Champion(rank=_allowed(army, action.rank), name=action.name, spell=action.spell)
    if action.rank is not Rank.UNIT_CHAMPION:
        at = len(army.units)
        entry = Entry(name=action.name, role=Role.HERO, leader=action.rank is Rank.GENERAL)
        units = [Unit(entry=entry, cost=action.cost)]
        if action.mount or action.mount_cost:
            mount = Entry(name=action.mount or "Mount")
            units.append(Unit(entry=mount, cost=action.mount_cost, rider=at))
        champion = champion.but(unit=at, unlisted=tuple(units))
    return _seal(state, seat, champion)


def _allowed(army: Army, rank: Rank | None) -> Rank:
    reason = why_not(army, rank)
    if reason or not rank:
        raise Refusal(reason)
    return rank


def _seal(state: Champions, seat: int, champion: Champion) -> Iterator[Event]:
    yield e.Nominated(seat=seat, champion=champion, changed=seat in state.nominees)
    if other(seat) in state.nominees:
        yield e.Revealed()
