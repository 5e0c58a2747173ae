"""What the players see from the reveal to the first turn."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.errors import Refusal, require
from bot.rules.combat import Fight, start_fight, tell_standing
from bot.scenarios import duelling
from bot.scenarios.battle.army import MAX_WOUNDS
from bot.scenarios.battle.battle_view import running_score
from bot.scenarios.battle.telling import unit_name
from bot.scenarios.challenge import SEATS, other
from bot.scenarios.champions import actions as a
from bot.scenarios.champions.duel import wounds_in
from bot.scenarios.champions.state import Armed, Champions, Rank
from bot.scenarios.champions.telling import champion_names, round_lines
from bot.scenarios.fields import Answers, Field, Flag, Number, Text, Typed
from bot.scenarios.view import Form, Menu, Move, Prompt, Sheet, Tap, View, Viewer
from bot.wording import listed

_WOUNDS = re.compile(r"(\d{1,2})(?:\s*(?:/|of|out of)\s*(\d{1,2}))?", re.IGNORECASE | re.ASCII)
_MOUNTED_EXAMPLE = "WS5 S4 T4 W2 I5 A3, heavy armour, on Griffon (WS5 S5 T5 W4 I5 A4)"


@dataclass(frozen=True)
class _WoundsLeft(Text):
    """`1 of 2`, or just `1` where the wounds at the start are known."""

    size: int | None = None

    def read(self, typed: Typed) -> a.Wounds:  # type: ignore[override]
        match = _WOUNDS.fullmatch(super().read(typed))
        if not match:
            raise Refusal(f"write it as {self.example}.")
        left = int(match[1])
        size = int(match[2]) if match[2] else self.size or (0 if left else 1)
        require(size, f"say of how many at the start, as in {left} of {max(left, 2)}.")
        require(left <= size <= MAX_WOUNDS, f"it cannot have {left} of {size} wounds.")
        return a.Wounds(left=left, size=size)


def duel(state: Champions, viewer: Viewer) -> View:
    names, fight = champion_names(state, viewer), state.fight
    report = Menu("result", "Report the result", list(_results(state, viewer)))
    if not fight:
        return _on_the_table(state, viewer, report)
    moves: list[Move] = [Tap("roll", "End it: neither can be hurt", a.Roll(to_the_end=True))]
    if not fight.over:
        moves = [
            Tap("roll", "Fight to the end", a.Roll(to_the_end=True)),
            Tap("round", "Fight one round", a.Roll(to_the_end=False)),
        ]

    def others() -> Iterator[Move]:
        yield _catch_up(fight, names)
        yield report
        if not fight.rounds and viewer.seat is not None:
            yield _arm(state, viewer, viewer.seat, "Change my champion…")

    moves += [Sheet("more", "Our own dice, or a change…", others), *_earlier_rounds(state, viewer)]
    lines = [" ".join(tell_standing(fight, names))]
    if fight.nobody_can_win and not fight.over:
        lines.append("Nobody can win, but a model can still be killed.")
    now = f"{names[0]} v {names[1]}: round {fight.rounds + 1}."
    return View(now, [Prompt("duel", SEATS, moves)], lines=lines)


def _on_the_table(state: Champions, viewer: Viewer, report: Menu) -> View:
    names = champion_names(state, viewer)
    unarmed = [seat for seat in SEATS if seat not in state.armed]
    seat = viewer.seat if viewer.seat in unarmed else unarmed[0]
    assert seat is not None
    prompts = [
        Prompt("duel", SEATS, [report]),
        Prompt("arm", unarmed, [_arm(state, viewer, seat, "Let the bot fight it…")], due=False),
    ]
    checklist = [
        "Nobody charges. Strike in Initiative order, great weapons last.",
        "No combat resolution, fear or terror.",
        "Fight until one champion and any mount are both dead. A steed leaves with its rider; "
        "a monster or chariot fights on alone.",
    ]
    agreed = [f"{viewer.names[seat]}: I can fight it, if you agree too."] if state.armed else []
    now = f"{names[0]} v {names[1]}: fight the challenge."
    return View(now, prompts, checklist=checklist, lines=agreed)


def first_turn(state: Champions, viewer: Viewer) -> View:
    chooser = state.chooser or 0
    moves = [
        Tap(str(seat), f"{viewer.names[seat]} goes first", a.Start(first=seat))
        for seat in (chooser, other(chooser))
    ]
    prompts = [
        Prompt("first", [chooser], [Menu("first", "Who goes first?", moves)]),
        Prompt("rounds", SEATS, _earlier_rounds(state, viewer), due=False),
    ]
    now = f"{viewer.names[chooser]}: say who takes the first turn."
    checklist = [
        "Survivors start in the table's centre, with the wounds they have left.",
        "A Bretonnian prayer does not decide who starts.",
    ]
    return View(now, prompts, checklist=checklist, lines=running_score(state, viewer))


def _results(state: Champions, viewer: Viewer) -> Iterator[Move]:
    for seat in SEATS:
        hint = "Even if only the mount is left" if len(state.duellists(seat)) > 1 else ""
        yield _result(state, viewer, str(seat), f"{viewer.names[seat]} wins", [seat], hint)
    yield _result(state, viewer, "both", "Both sides died", [])
    yield _result(state, viewer, "neither", "Neither can hurt the other", SEATS)


def _result(
    state: Champions, viewer: Viewer, key: str, label: str, alive: Sequence[int], hint: str = ""
) -> Move:
    def prefix(seat: int) -> str:
        return f"{seat}-" if len(alive) > 1 else ""

    fields = {seat: list(_wound_fields(state, viewer, seat, prefix(seat))) for seat in alive}

    def build(answers: Answers) -> a.Report:
        left = {seat: tuple(answers[field.key] for field in fields[seat]) for seat in alive}
        return a.Report(survivors=left)

    if asked := [field for seat in alive for field in fields[seat]]:
        return Form(key, label, asked, build, hint=hint)
    return Tap(key, label, build({}), hint=hint)


def _wound_fields(state: Champions, viewer: Viewer, seat: int, prefix: str) -> Iterator[Field]:
    army, places = state.armies[seat], state.duellists(seat)
    fought = wounds_in(state, state.fight, seat) if state.fight else ()
    for part, at in enumerate(places):
        size = fought[part].size if fought else army.units[at].condition.size
        default = f"{fought[part].left if fought else size} of {size}" if size else ""
        name = unit_name(army, at) if part else champion_names(state, viewer)[seat]
        hint = "0 if killed" if len(places) > 1 else ""
        key, label = prefix + ("wounds", "mount")[part], f"Wounds left: {name}"
        yield _WoundsLeft(key, label, default or "1 of 2", default, size=size, hint=hint)


def _arm(state: Champions, viewer: Viewer, seat: int, label: str) -> Form:
    champion, name = state.nominees[seat], champion_names(state, viewer)[seat]
    before = state.armed.get(seat)
    if before or champion.unit is None or champion.unlisted:
        line = duelling.fighter_field("fighter", name, before.fighter if before else None)
    else:
        entry = state.armies[seat].units[champion.unit].entry
        in_unit = champion.rank is Rank.UNIT_CHAMPION
        line = duelling.entry_field("fighter", name, entry, state.rules, champion=in_unit)
    if len(state.duellists(seat)) > 1:
        line = replace(line, example=_MOUNTED_EXAMPLE)
    if line.default:
        line = replace(
            line, hint="Both will see it. Main weapon first; magic items as effects: +2 S, 5+ ward"
        )
    if champion.spell and line.default and not before:
        line = replace(line, default=f"{line.default}, {champion.spell}")
    fields: list[Field] = [line]
    if len(state.duellists(other(seat))) > 1:
        aim = bool(before and before.mount_first)
        fields.append(Flag("mount_first", "Attack the enemy's mount before its rider", aim))

    def build(answers: Answers) -> a.Arm:
        typed = answers["fighter"]
        if (
            champion.spell
            and not line.default
            and champion.spell.casefold() not in typed.casefold()
        ):
            typed += f", {champion.spell}"
        fighter = duelling.typed_fighter(name, typed, state.rules)
        return a.Arm(armed=Armed(fighter=fighter, mount_first=answers.get("mount_first", False)))

    return Form("arm", label, fields, build, f"{viewer.names[seat]}'s champion")


def _catch_up(fight: Fight, names: Sequence[str]) -> Form:
    fields = []
    for seat, fresh in enumerate(start_fight(*fight.fighters).sides):
        now, mount = fight.sides[seat], fight.fighters[seat].mount
        label = f"Wounds left: {names[seat]}"
        fields.append(Number(f"rider{seat}", label, 0, fresh.wounds, now.wounds))
        if mount and fresh.mount_wounds:
            label = f"Wounds left: {mount.name}"
            fields.append(Number(f"mount{seat}", label, 0, fresh.mount_wounds, now.mount_wounds))

    def build(answers: Answers) -> a.CatchUp:
        wounds = ((answers[f"rider{seat}"], answers.get(f"mount{seat}", 0)) for seat in SEATS)
        return a.CatchUp(wounds=tuple(wounds))

    return Form("wounds", "We rolled a round ourselves…", fields, build, listed(names, "v"))


def _earlier_rounds(state: Champions, viewer: Viewer) -> list[Move]:
    fight, names = state.fight, champion_names(state, viewer)
    if not fight or len(state.rounds) < 2:
        return []

    def rounds() -> Iterator[Move]:
        for record in state.rounds:
            title, *lines = round_lines(fight, record, names)
            yield Sheet(str(record.number), title, (), lines)

    return [Menu("rounds", "Read a round again", rounds)]
