"""What the players see until the champions are revealed."""

import re
from collections.abc import Iterator

from bot.rosters.model import Entry
from bot.scenarios import duelling
from bot.scenarios.battle import preparation_view
from bot.scenarios.battle.actions import TakeSide
from bot.scenarios.battle.army import MAX_COST
from bot.scenarios.battle.muster import unit_count
from bot.scenarios.challenge import SEATS, other
from bot.scenarios.champions import actions as a
from bot.scenarios.champions.map import deployment_map
from bot.scenarios.champions.nomination import candidate_name, eligible, rank_of, why_not
from bot.scenarios.champions.state import Champions, Rank
from bot.scenarios.champions.telling import described
from bot.scenarios.fields import Field, Number, Text
from bot.scenarios.view import Barred, Form, Menu, Move, Prompt, Reckoning, Tap, View, Viewer
from bot.wording import listed

_UNLISTED = {
    Rank.HERO: ("hero", "A hero", "Any character but the general", "Hero"),
    Rank.UNIT_CHAMPION: ("unit", "A unit champion", "Only with no such hero", "Unit champion"),
    Rank.GENERAL: ("general", "The general", "Only with neither of the others", "General"),
}
_SPELL = Text(
    "spell",
    "A spell that starts in play",
    "Bear's Anger",
    required=False,
    limit=60,
    hint="One of this wizard's own, cast on the wizard",
)
_EFFECT = re.compile(r"[\d(]|magic", re.IGNORECASE)


def choice(state: Champions, viewer: Viewer) -> View:
    names, loser = viewer.names, viewer.names[other(state.roll_winner)]
    side: Move
    if all(army.listed for army in state.armies.values()):
        side = Tap("side", "Pick the side", TakeSide())
        counts = ", ".join(f"{names[seat]} {unit_count(state.armies[seat])}" for seat in SEATS)
        follows = f"{names[state.first_drop_after_side()]} deploys first (units: {counts})"
    else:
        answers = [
            Tap(str(seat), f"{names[seat]} has more units", TakeSide(more_units=seat))
            for seat in SEATS
        ]
        answers.append(Tap("equal", "We have equal numbers", TakeSide()))
        side = Menu("side", "Pick the side: who has more units?", answers)
        follows = f"the army with more units deploys first: {loser}'s if they are equal"
    return preparation_view.choice(state, viewer, side, follows)


def set_up(state: Champions, viewer: Viewer) -> View:
    checklist = [
        f"{viewer.names[state.picks_side]} picks a side.",
        preparation_view.order_of_drops(state, viewer),
        "Then roll for spells, and settle any Intrigue at Court and Bretonnian prayer.",
    ]
    prompt = Prompt("begin", SEATS, [Tap("begin", "Ready: name the champions", a.Deployed())])
    table = preparation_view.table_map(state, viewer, deployment_map)
    return View("Deploy.", [prompt], checklist=checklist, map=table)


def nomination(state: Champions, viewer: Viewer) -> View:
    waiting = [seat for seat in SEATS if seat not in state.nominees]
    prompts = [
        Prompt(
            f"nominate{seat}",
            [seat],
            [_candidates(state, seat), _odds(state, seat)] if viewer.seat == seat else [],
            due=seat in waiting,
            secret="Choose in secret",
            lines=[_sealed(state, seat)] if viewer.seat == seat else [],
        )
        for seat in SEATS
    ]
    prompts.sort(key=lambda prompt: not prompt.due)
    who = listed(viewer.names[seat] for seat in waiting)
    return View(f"{who}: name your champion in secret, by DM or with the button.", prompts)


def _sealed(state: Champions, seat: int) -> str:
    if champion := state.nominees.get(seat):
        return f"Sealed: {described(state, seat, champion)}. You may change it until both are in."
    return "Name your champion, for a fight to the death. Both are revealed together."


def _candidates(state: Champions, seat: int) -> Menu:
    casting = Menu("cast", "A wizard with a spell in play…", lambda: _options(state, seat, True))
    return Menu("nominate", "Your champion", [*_options(state, seat, False), casting])


def _options(state: Champions, seat: int, casting: bool) -> Iterator[Move]:
    army = state.armies[seat]
    for at, entry in army.entries.items():
        key, label = str(at), candidate_name(army, at)
        if reason := why_not(army, rank_of(entry)):
            yield Barred(key, label, reason)
        elif casting or entry.has("wizard"):
            yield _with_spell(at, label)
        else:
            hint = " ".join([entry.type or "", f"on {entry.mount.name}" if entry.mount else ""])
            yield Tap(key, label, a.Nominate(unit=at), hint=hint.strip())
    for rank in () if army.listed else Rank:
        reason = why_not(army, rank)
        yield Barred(*_UNLISTED[rank][:2], reason) if reason else _unlisted(rank, casting)


def _with_spell(at: int, label: str) -> Form:
    return Form(
        str(at),
        label,
        [_SPELL],
        lambda answers: a.Nominate(unit=at, spell=answers["spell"]),
        hint="With or without a spell",
    )


def _unlisted(rank: Rank, casting: bool) -> Form:
    key, label, hint, name = _UNLISTED[rank]

    def cost(key: str, label: str, hint: str) -> Number:
        return Number(key, label, 0, MAX_COST, example=100, whole=False, required=False, hint=hint)

    fields: list[Field] = [Text("name", "Name", name, name, limit=40)]
    if rank is not Rank.UNIT_CHAMPION:
        fields += [
            cost("cost", "Cost", "With equipment and any steed. Left empty, I ask when it counts"),
            Text("mount", "Ridden monster or chariot, if any", "Griffon", required=False, limit=40),
            cost("mount_cost", "Its cost", "It scores apart from its rider"),
        ]
    return Form(
        key,
        label,
        [*fields, _SPELL] if casting else fields,
        lambda answers: a.NominateUnlisted(rank=rank, **answers),
        hint=hint,
    )


def _odds(state: Champions, seat: int) -> Move:
    """Against everybody whom the enemy may send, so that a sealed choice plays no part."""
    sides = (seat, other(seat))
    entries = {
        side: {at: state.armies[side].entries[at] for at in eligible(state.armies[side])}
        for side in sides
    }
    if not duelling.has_odds(*(list(entries[side].values()) for side in sides)):
        return Barred("odds", "My odds", "Odds need both armies' rosters, with stats. Try /duel.")

    def candidates(side: int) -> Iterator[duelling.Candidate]:
        for at, entry in entries[side].items():
            champion = rank_of(entry) is Rank.UNIT_CHAMPION
            seen = entry if side == seat else _in_plain_view(entry)
            fighter = duelling.listed_fighter(seen, state.rules, champion=champion)
            yield candidate_name(state.armies[side], at), fighter

    def lines() -> Iterator[str]:
        terms = "Of the enemy I count only stats, mounts and ordinary arms. No spell is in play."
        return duelling.odds_lines(list(candidates(seat)), list(candidates(other(seat))), terms)

    return Reckoning("odds", "My odds", lines)


def _in_plain_view(entry: Entry) -> Entry:
    """A model on the table does not show its magic items."""

    def ordinary(items: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(item for item in items if not _EFFECT.search(item))

    return entry.but(
        weapons=ordinary(entry.weapons), armour=ordinary(entry.armour), gear=(), rules=()
    )
