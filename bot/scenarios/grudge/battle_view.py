"""What the players see from the first turn on."""

from collections.abc import Iterator

from bot.rules.leadership import MAX_LEADERSHIP
from bot.scenarios.challenge import SEATS, other
from bot.scenarios.fields import Number, Text
from bot.scenarios.grudge import actions as a
from bot.scenarios.grudge import duel_view
from bot.scenarios.grudge.battle import can_name_hero
from bot.scenarios.grudge.state import Grudge
from bot.scenarios.grudge.telling import warrior, whose
from bot.scenarios.grudge.warband import Morale
from bot.scenarios.view import Form, Menu, Move, Prompt, Sheet, Tap, View, Viewer
from bot.wording import figure


def truce(state: Grudge, viewer: Viewer) -> View:
    prompts = [
        Prompt("turn", [state.active], duel_view.turn_moves(state, viewer)),
        Prompt("combat", SEATS, [_champion_falls(state, viewer)], due=False),
    ]
    pair = (whose(state, viewer, seat, state.warbands[seat].champion or 0) for seat in SEATS)
    now = f"{viewer.names[state.active]}, turn {state.turn}: only your champion moves and fights."
    lines = duel_view.standing(state, viewer) or ["Single combat: " + " v ".join(pair) + "."]
    return View(now, prompts, lines=lines)


def plot(state: Grudge, viewer: Viewer) -> View:
    tests = list(_tests(state, state.active, "Keep the truce", a.KeepTruce))
    moves = [*tests[:1], Tap("break", "Let the plot go ahead", a.BreakTruce()), *tests[1:]]
    now = f"{viewer.names[state.active]}: test to keep the truce, or let it break."
    note = f"If it breaks, everyone fights, and {viewer.names[other(state.active)]} goes first."
    return View(now, [Prompt("plot", [state.active], moves)], lines=[note])


def general_fight(state: Grudge, viewer: Viewer) -> View:
    seat = state.active if state.testing is None else state.testing
    rout = Tap("rout", "Rout by choice", a.Rout())
    if state.testing is None:
        now = f"{viewer.names[seat]}, turn {state.turn}: everyone fights."
        moves: list[Move] = [Tap("end", "End turn", a.EndTurn())]
        if state.may_test_late:
            note = ["Your Rout tests begin next turn, unless those losses came before this one."]
            late = [*_tests(state, seat, "Rout test", a.RoutTest), rout]
            moves.append(Sheet("late", "Missed a Rout test?", late, note))
        due = Prompt("turn", [seat], moves)
    else:
        tests = list(_tests(state, seat, "Rout test", a.RoutTest))
        ask = "take a Rout test, or rout" if tests else "only hired swords are left, so you rout"
        now = f"{viewer.names[seat]}: {ask}."
        due = Prompt("rout", [seat], [*tests[:1], rout, *tests[1:]])
    casualty = Menu("casualty", "Someone is out of action", lambda: _victims(state, viewer))
    prompts = [due, Prompt("casualty", SEATS, [casualty], due=False)]
    return View(now, prompts, lines=[_losses(state, viewer, each) for each in SEATS])


def _losses(state: Grudge, viewer: Viewer, seat: int) -> str:
    band = state.warbands[seat]
    if band.morale is Morale.DEMORALISED:
        tests = "Champion lost: tests every turn."
    else:
        tests = "Tests every turn." if band.must_test else f"Tests from {band.rout_threshold}."
    return f"{viewer.names[seat]}: {figure(band.losses)} of {band.models} out. {tests}"


def _tests(state: Grudge, seat: int, label: str, test: type[a.Test]) -> Iterator[Move]:
    """The likely test first, then a way to use another Leadership, since stuns are not tracked."""
    band = state.warbands[seat]
    able = state.leaders(seat)
    if not able:
        return
    known = {at: ld for at in able if (ld := band.entries[at].profile.ld)}
    leading = able[0] == band.leader
    if able[0] in known and (leading or len(known) == len(able)):
        yield Tap("test", f"{label}, Ld {known[able[0]]}", test(entry=able[0]))
    elif band.told_leadership and not leading:
        yield Tap(
            "test", f"{label}, Ld {band.told_leadership}", test(leadership=band.told_leadership)
        )
    else:
        yield _asking("test", f"{label}…", test, able[0] if leading else None)
    stunned = f"{'Leader' if leading else warrior(state, seat, able[0])} is stunned…"
    if len(able) > 1 and len(known) == len(able):
        others = [
            Tap(str(at), f"Ld {known[at]}: {warrior(state, seat, at)}", test(entry=at))
            for at in able[1:]
        ]
        yield Sheet("stunned", stunned, others, ["Take the best Leadership that is not stunned."])
    elif len(able) > 1 or band.standing(able[0]) > 1:
        yield _asking("stunned", stunned if leading else "Another Leadership…", test, None)


def _asking(key: str, label: str, test: type[a.Test], entry: int | None) -> Form:
    best = "Among warriors neither stunned nor out of action, hired swords aside"
    question, hint = (
        ("The best Leadership", best) if entry is None else ("The leader's Leadership", "")
    )
    field = Number("ld", question, 1, MAX_LEADERSHIP, example=7, hint=hint)
    return Form(
        key, label, [field], lambda form: test(entry=entry, leadership=form["ld"]), question
    )


def _champion_falls(state: Grudge, viewer: Viewer) -> Menu:
    def options() -> Iterator[Move]:
        out = {
            seat: a.PutOut(seat=seat, entry=state.warbands[seat].champion or 0) for seat in SEATS
        }
        names = {seat: whose(state, viewer, seat, out[seat].entry) for seat in SEATS}
        for seat in SEATS:
            beaten = out[seat].but(by=state.warbands[other(seat)].champion)
            yield Tap(f"{seat}", f"{names[seat]} is beaten", beaten, hint="By the other champion")
        for seat in SEATS:
            yield Tap(
                f"{seat}f", f"{names[seat]} falls", out[seat], hint="A fall, or a spell gone wrong"
            )
            yield Tap(f"{seat}l", f"{names[seat]} left the table", out[seat].but(left_table=True))
        yield Tap("both", "Both are out at once", a.BothOut())

    return Menu("casualty", "A champion is out of action", options)


def _victims(state: Grudge, viewer: Viewer) -> Iterator[Move]:
    for seat in (other(state.active), state.active):
        band, player = state.warbands[seat], viewer.names[seat]
        for at in filter(band.standing, band.fielded):
            out = a.PutOut(seat=seat, entry=at)
            left = f"{band.standing(at)} standing" if band.size(at) > 1 else ""
            name = "another warrior" if at == band.unlisted else warrior(state, seat, at)
            yield _causes(state, f"{seat}-{at}", f"{player}: {name}", left, out)
            if at == band.unlisted:
                half = f"{player}: a half casualty"
                hint = "An Orc warband's Goblin or Squig"
                yield _causes(state, f"{seat}-half", half, hint, out.but(half=True))


def _causes(state: Grudge, key: str, label: str, hint: str, out: a.PutOut) -> Sheet:
    def causes() -> Iterator[Move]:
        seat = other(out.seat)
        enemy = state.warbands[seat]
        for at in sorted(enemy.heroes, key=lambda at: not enemy.standing(at)):
            yield Tap(str(at), f"By {warrior(state, seat, at)}", out.but(by=at))
        if can_name_hero(enemy):
            name = Text("name", "The hero's name", f"Hero {len(enemy.heroes) + 1}", limit=40)
            yield Form(
                "hero", "By another hero…", [name], lambda form: out.but(by_new_hero=form["name"])
            )
        yield Tap("none", "Not by a hero", out)
        yield Tap("left", "Ran off the table", out.but(left_table=True))

    return Sheet(key, label, causes, ["By whom? Heroes earn experience for it."], hint=hint)
