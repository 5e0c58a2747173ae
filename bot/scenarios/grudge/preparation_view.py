"""What the players see before the first turn."""

from collections.abc import Iterator

from bot.rules.leadership import MAX_LEADERSHIP
from bot.scenarios.base import Accept
from bot.scenarios.challenge import SEATS, challenge_view, other
from bot.scenarios.fields import Answers, Choice, Field, Number, Text
from bot.scenarios.grudge import actions as a
from bot.scenarios.grudge import duel_view
from bot.scenarios.grudge.map import deployment_map
from bot.scenarios.grudge.preparation import (
    MAX_UNSURE,
    leader_candidates,
    nominating,
    why_not_champion,
)
from bot.scenarios.grudge.state import Grudge
from bot.scenarios.grudge.telling import nominee_name, warrior
from bot.scenarios.grudge.warband import MAX_MODELS, quick_roster
from bot.scenarios.view import Barred, Form, Menu, Move, PickRoster, Prompt, Tap, View, Viewer
from bot.wording import listed


def challenge(state: Grudge, viewer: Viewer) -> View:
    history = (
        "The ledger shows that you have fought before."
        if state.meetings
        else "Your warbands must have fought before. Challenging and accepting each say so."
    )
    answers = [
        Tap("accept", "Accept" if state.meetings else "Accept: we fought before", Accept()),
        Tap("cross", "I challenged too", Accept(crossed=True)),
    ]
    secrecy = ["Champions are named in secret."] if state.secret else []
    return challenge_view(viewer, [history, *secrecy], answers)


def warbands(state: Grudge, viewer: Viewer) -> View:
    missing = [seat for seat in SEATS if seat not in state.warbands]
    unsure = [seat for seat, band in sorted(state.warbands.items()) if not band.ready]
    pick = PickRoster("roster", "Use a roster", lambda roster: a.Muster(roster=roster))
    prompts = [Prompt("warband", missing, [_numbers_form(viewer), pick])]
    prompts += [
        Prompt(f"roles{seat}", [seat], [_roles_form(state, viewer, seat)]) for seat in unsure
    ]
    asks = [f"{viewer.names[seat]}: say who your heroes are." for seat in unsure]
    if missing:
        asks.append(f"{listed(viewer.names[seat] for seat in missing)}: enter your warband.")
    return View(" ".join(asks), prompts)


def nomination(state: Grudge, viewer: Viewer) -> View:
    waiting = nominating(state)
    who = listed(viewer.names[seat] for seat in waiting)
    if not state.secret:
        prompt = Prompt("nominate", waiting, _choices(state, waiting[0]))
        return View(f"{who}: name your champion.", [prompt], lines=_unproven(state))
    prompts = [
        Prompt(
            f"nominate{seat}",
            [seat],
            _choices(state, seat) if viewer.seat == seat else [],
            due=seat in waiting,
            secret="Choose in secret",
            lines=[_sealed(state, seat)] if viewer.seat == seat else [],
        )
        for seat in SEATS
    ]
    prompts.sort(key=lambda prompt: not prompt.due)
    now = f"{who}: name your champion in secret, by DM or with the button."
    return View(now, prompts, lines=_unproven(state))


def _unproven(state: Grudge) -> list[str]:
    """The challenge was taken on the ledger's word, which may prove to be about other warbands."""
    names = [state.warbands[seat].roster.name for seat in SEATS]

    def may_be(then: str, now: str) -> bool:
        return not then or not now or then.casefold() == now.casefold()

    if not state.meetings or any(all(map(may_be, met, names)) for met in state.meetings):
        return []
    return [
        "The ledger's battles were between other warbands. "
        "Naming a champion gives your word that these two have fought before."
    ]


def set_up(state: Grudge, viewer: Viewer) -> View:
    order = (state.challenger, other(state.challenger))
    challenger, defender = (viewer.names[seat] for seat in order)
    champions = [warrior(state, seat, state.warbands[seat].champion or 0) for seat in order]
    checklist = [
        "About 4′ × 4′. Place terrain in turns, and keep a middle 8–12″ across clear.",
        f"{defender} places both champions there, 5″ apart.",
        f"{challenger} deploys behind that side's champion, then {defender} likewise: 10″ or more "
        "from both champions and in sight of both. Upper floors are allowed.",
        "Infiltration, Tactics and Hunch work, but never move a champion.",
    ]
    prompt = Prompt("begin", SEATS, [Tap("begin", "Ready: roll for first turn", a.Begin())])
    table = deployment_map(challenger, defender, champions[0], champions[1])
    return View("Set up the table.", [prompt], checklist=checklist, map=table)


def _numbers_form(viewer: Viewer) -> Form:
    fields = [
        Number("models", "Models in the warband", 2, MAX_MODELS, example=12),
        Number("ld", "The leader's Leadership", 1, MAX_LEADERSHIP, example=8),
        Text("name", "A name, and I will remember it", "", required=False, limit=60),
    ]

    def build(answers: Answers) -> a.Muster:
        roster = quick_roster(answers["name"], answers["models"], answers["ld"])
        return a.Muster(roster=roster, remember=bool(roster.name))

    title = "" if viewer.seat is None else f"{viewer.names[viewer.seat]}'s warband"
    return Form("warband", "Enter models and Ld", fields, build, title)


def _roles_form(state: Grudge, viewer: Viewer, seat: int) -> Form:
    band = state.warbands[seat]
    leaders = {str(at): warrior(state, seat, at) for at in leader_candidates(band)[:MAX_UNSURE]}
    fields: list[Field] = [Choice("leader", "The leader", leaders, tuple(leaders)[:1])]
    if unsure := {str(at): warrior(state, seat, at) for at in band.unsure}:
        fields += [
            Choice("heroes", "The other heroes", unsure, many=True, required=False),
            Choice("hired", "Hired swords", unsure, many=True, required=False),
        ]

    def build(answers: Answers) -> a.NameRoles:
        return a.NameRoles(
            leader=int(answers["leader"]),
            heroes=tuple(map(int, answers.get("heroes", ()))),
            hired_swords=tuple(map(int, answers.get("hired", ()))),
        )

    return Form("heroes", f"{viewer.names[seat]}'s heroes", fields, build)


def _sealed(state: Grudge, seat: int) -> str:
    if nominee := state.nominees.get(seat):
        return f"Sealed: {nominee_name(state, seat, nominee)}. You may change it until both are in."
    return "Name your champion. Both are revealed together."


def _choices(state: Grudge, seat: int) -> list[Move]:
    band = state.warbands[seat]
    options = list(_options(state, seat, no_hero=False))
    others = [move for move in _options(state, seat, no_hero=True) if isinstance(move, Tap)]
    if band.heroes and others:
        caution = ["Only a warband with no available hero may send a henchman or a hired sword."]
        options.append(Menu("no-hero", "No hero is available…", others, caution))
    return [Menu("nominate", "Your champion", options), *duel_view.odds(state, seat)]


def _options(state: Grudge, seat: int, no_hero: bool) -> Iterator[Move]:
    band = state.warbands[seat]
    for at, entry in enumerate(band.entries):
        label = warrior(state, seat, at)
        if at == band.unlisted:
            label = "A henchman" if no_hero else "Another hero"
        if reason := why_not_champion(band, at, no_hero):
            yield Barred(str(at), label, reason)
        elif not (no_hero and entry.is_character):
            yield Tap(str(at), label, a.Nominate(entry=at, no_hero=no_hero), hint=entry.type or "")
