"""The nominations and the challenge in words."""

from collections.abc import Iterator, Sequence

from bot.rules.combat import Fight, Round, tell_round, tell_standing
from bot.scenarios import duelling
from bot.scenarios.battle.telling import condition_of
from bot.scenarios.challenge import SEATS
from bot.scenarios.champions import events as e
from bot.scenarios.champions.state import Champion, Champions, Rank
from bot.scenarios.stored import Event
from bot.scenarios.view import Viewer
from bot.wording import shorten

_MAX_NAME = 40
_ROOM_FOR_ROUNDS = 2200
_EXCUSES = {
    Rank.HERO: "",
    Rank.UNIT_CHAMPION: " has no hero to spare, and",
    Rank.GENERAL: " has nobody but the general, and",
}


def champion_names(state: Champions, viewer: Viewer) -> list[str]:
    names = [shorten(state.nominees[seat].name, _MAX_NAME) for seat in SEATS]
    if names[0] == names[1]:
        return [f"{viewer.names[seat]}'s {names[seat]}" for seat in SEATS]
    return names


def described(state: Champions, seat: int, champion: Champion) -> str:
    words = shorten(champion.name, 2 * _MAX_NAME)
    mounts = [unit.entry.name for unit in champion.unlisted[1:]]
    if not champion.unlisted and champion.unit is not None:
        mount = state.armies[seat].units[champion.unit].entry.mount
        mounts = [mount.name] if mount else []
    words += "".join(f" on {shorten(name, _MAX_NAME)}" for name in mounts)
    return f"{words}, with {champion.spell} in play" if champion.spell else words


def round_lines(fight: Fight, record: Round, names: Sequence[str]) -> list[str]:
    return [f"Round {record.number}", *tell_round(record, fight.fighters, names)]


def tell(state: Champions, event: Event, viewer: Viewer) -> Iterator[str]:
    names = viewer.names
    match event:
        case e.Deployed():
            yield "The armies are deployed."
        case e.Nominated(seat=seat):
            if viewer.seat == seat:
                yield f"You choose {described(state, seat, event.champion)}."
            elif not event.changed and len(state.nominees) == 1:
                yield f"{names[seat]} has chosen a champion."
        case e.Revealed():
            sends = (
                f"{names[seat]}{_EXCUSES[each.rank]} sends {described(state, seat, each)}."
                for seat, each in sorted(state.nominees.items())
            )
            yield f"The champions step out. {' '.join(sends)}"
        case e.Agreed(seat=seat, fight=fight):
            name = champion_names(state, viewer)[seat]
            target = " Any enemy mount is attacked first." if event.armed.mount_first else ""
            introduced = shorten(duelling.introduce(event.armed.fighter, name), 1500)
            yield f"{names[seat]} lets the bot fight it. {introduced}{target}"
            if fight and fight.nobody_can_win:
                yield "Nobody can win this fight."
        case e.Fought(rounds=rounds) if state.fight:
            yield from _rounds(state.fight, rounds, champion_names(state, viewer))
        case e.CaughtUp(fight=fight):
            standing = tell_standing(fight, champion_names(state, viewer))
            yield f"Rolled on the table. {' '.join(standing)}"
        case e.Settled():
            yield from _settled(state, viewer, event)


def _rounds(fight: Fight, rounds: Sequence[Round], names: Sequence[str]) -> Iterator[str]:
    """The last rounds in full, as many as a message holds. The board has a menu of the others."""
    told = [round_lines(fight, record, names) for record in rounds]
    sizes = [len("\n".join(lines)) for lines in told]
    skip = next((at for at in range(len(told)) if sum(sizes[at:]) <= _ROOM_FOR_ROUNDS), -1)
    if skipped := rounds[:skip]:
        standing = tell_standing(fight.after(skipped[-1]), names)
        yield f"After round {skipped[-1].number}: {' '.join(standing)}"
    for lines in told[skip:]:
        yield from lines


def _settled(state: Champions, viewer: Viewer, event: e.Settled) -> Iterator[str]:
    names, champions = viewer.names, champion_names(state, viewer)
    if event.winner is not None:
        yield f"{names[event.winner]} wins the challenge."
    else:
        why = "Neither can hurt the other" if event.standing else "Both sides die"
        yield f"{why}, so nobody wins the challenge."
    fates = []
    for seat in SEATS:
        army, places = state.armies[seat], state.duellists(seat)
        for part, at in enumerate(places):
            unit = army.units[at]
            mount = f"'s {shorten(unit.entry.name, _MAX_NAME)}" if part else ""
            fates.append(f"{champions[seat]}{mount}: {condition_of(unit) or 'unhurt'}.")
        if not places:
            fates.append(f"{champions[seat]}: {'alive' if seat in event.standing else 'killed'}.")
    yield " ".join(fates)
    if event.roll_off:
        yield f"Roll-off: {event.roll_off.told(names)}. {names[event.chooser]} says who starts."
