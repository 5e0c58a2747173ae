"""What the players see before the armies are on the table."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from bot.scenarios.battle import actions as a
from bot.scenarios.battle.army import Army
from bot.scenarios.battle.muster import doubts, drop_count, offered_escaped
from bot.scenarios.battle.state import USUAL_SIZE, Battle
from bot.scenarios.battle.telling import terms_of, unit_name
from bot.scenarios.challenge import SEATS, challenge_view, other
from bot.scenarios.fields import Answers, Choice, Field
from bot.scenarios.maps import Map
from bot.scenarios.view import Form, Move, PickRoster, Prompt, Tap, View, Viewer
from bot.wording import figure, listed, plural, shorten

_MAX_ESCAPED_TEXT = 400


def challenge(state: Battle, viewer: Viewer) -> View:
    unsized = f"The rosters set the size. With none, it is {figure(USUAL_SIZE)} points."
    return challenge_view(viewer, [terms_of(state), *([] if state.terms.size else [unsized])])


def pick_roster(label: str) -> PickRoster:
    return PickRoster("roster", label, lambda roster: a.Muster(roster=roster))


def armies(state: Battle, viewer: Viewer) -> View:
    names, missing = viewer.names, [seat for seat in SEATS if seat not in state.armies]
    ways = [pick_roster("Use a roster"), Tap("army", "No roster", a.Muster())]
    prompts = [Prompt("army", missing, ways), *clarifications(state, viewer)]
    asks = [f"{names[prompt.seats[0]]}: say who is who in your army." for prompt in prompts[1:]]
    lines = []
    if missing:
        asks.append(f"{listed(names[seat] for seat in missing)}: bring a roster, or play without.")
        lines.append("With a roster you tick off the losses. Without, you type their costs.")
    if offered := offered_escaped(state):
        answers = [
            Tap("escaped", "Add the escaped models", a.Reinforce(take=True)),
            Tap("unescaped", "Do without them", a.Reinforce(take=False)),
        ]
        prompts.append(Prompt("escaped", offered, answers))
        asks.append(f"{listed(names[seat] for seat in offered)}: add your escaped models for free?")
    for seat in offered:
        models = listed(f"{entry.count or 1} {entry.name}" for entry in state.escaped[seat])
        lines.append(f"{names[seat]}'s escaped: {shorten(models, _MAX_ESCAPED_TEXT)}.")
    return View(" ".join(asks), prompts, lines=lines)


def clarifications(state: Battle, viewer: Viewer) -> Iterator[Prompt]:
    for seat, army in sorted(state.armies.items()):
        if doubts(army).open:
            yield Prompt(f"roles{seat}", [seat], [_roles_form(army, viewer.names[seat])])


def _roles_form(army: Army, player: str) -> Form:
    def named(places: Iterable[int]) -> dict[str, str]:
        return {str(at): unit_name(army, at) for at in places}

    unsure = doubts(army)
    generals = named(unsure.generals or (at for at, each in army.entries.items() if each.leader))
    fields: list[Field] = [Choice("general", "The general", generals, tuple(generals)[:1])]
    if characters := named(unsure.characters):
        fields.append(Choice("characters", "Characters", characters, many=True, required=False))
    if riders := named(unsure.mounts):
        question = "Who rides a monster or chariot?"
        fields.append(Choice("riders", question, riders, many=True, required=False))

    def build(answers: Answers) -> a.Clarify:
        return a.Clarify(
            general=int(answers["general"]),
            characters=tuple(map(int, answers.get("characters", ()))),
            on_monsters=tuple(map(int, answers.get("riders", ()))),
        )

    return Form("roles", f"Who is who for {player}", fields, build)


def choice(state: Battle, viewer: Viewer, side: Move, first_drop: str) -> View:
    """`first_drop` says who deploys first if the winner of the roll-off picks the side."""
    winner, loser = (viewer.names[seat] for seat in (state.roll_winner, other(state.roll_winner)))
    moves = [side, Tap("drop", "Deploy first", a.TakeFirstDrop())]
    lines = [f"Pick the side, and {first_drop}.", f"Deploy first, and {loser} picks the side."]
    prompt = Prompt("choice", [state.roll_winner], moves)
    now = f"{winner}: pick your side of the table, or deploy first."
    return View(now, [prompt], lines=[*lines, terms_of(state)])


def order_of_drops(state: Battle, viewer: Viewer) -> str:
    counts = [
        f"{viewer.names[seat]} has {plural(drop_count(army), 'drop')}"
        for seat, army in sorted(state.armies.items())
        if army.listed
    ]
    return (
        "Staying over 12″ from the centre line, place a unit each in turn, "
        f"{viewer.names[state.drops_first]} first. War machines are one drop, then characters are "
        "the last. Scouts follow." + (f" Scouts aside, {listed(counts)}." if counts else "")
    )


def table_map(state: Battle, viewer: Viewer, draw: Callable[..., Map]) -> Map:
    names, terms = viewer.names, state.terms
    plain = draw(names[0], names[1], width=12 * terms.width, depth=12 * terms.depth)
    chosen = (
        f"{names[state.picks_side]} picks the side.",
        f"{names[state.drops_first]} deploys first.",
    )
    return replace(plain, alt=" ".join([plain.alt, *chosen]), notes=(*plain.notes, *chosen))
