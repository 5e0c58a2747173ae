"""What the players of Attack the Camp see and are told."""

from collections.abc import Iterator
from dataclasses import replace

from bot.scenarios.battle import actions as a
from bot.scenarios.battle import battle_view, preparation_view
from bot.scenarios.battle.muster import drop_count
from bot.scenarios.battle.nerve import MAX_LOST_BY
from bot.scenarios.battle.nerve_view import BREAK, RALLY, TestMenu
from bot.scenarios.battle.telling import tested, whose
from bot.scenarios.camp import rules as r
from bot.scenarios.camp.map import deployment_map
from bot.scenarios.camp.rules import CAMP_POINTS, Camp, in_turns
from bot.scenarios.challenge import SEATS, other
from bot.scenarios.fields import Answers, Choice, Number
from bot.scenarios.stored import Event
from bot.scenarios.view import Form, Menu, Move, Prompt, Tap, View, Viewer
from bot.wording import listed, signed

_TESTS = (
    TestMenu("loot", "Loot test", r.LootTest, {}),
    TestMenu("leave", "Test to leave the camp", r.LeaveTest, {}),
    replace(
        BREAK,
        action=r.BreakTest,
        situations={
            **BREAK.situations,
            "in_camp": "Fighting at least partly in its own camp",
            "enemy_in_camp": "The enemy is in its own camp, and not immune to psychology",
            "enemy_musician": "The enemy has a musician",
        },
        margin=Number(
            "lost_by",
            "It lost the combat by",
            0,
            MAX_LOST_BY,
            example=1,
            hint="Before camps and musicians, which I count. 0 for a draw",
        ),
    ),
    replace(RALLY, action=r.RallyTest, situations={"near_camp": "In or within 3″ of its own camp"}),
)


def choice(state: Camp, viewer: Viewer) -> View:
    side = Tap("side", "Pick the side", a.TakeSide())
    follows = f"{viewer.names[state.first_drop_after_side()]} deploys first"
    return preparation_view.choice(state, viewer, side, follows)


def set_up(state: Camp, viewer: Viewer) -> View:
    checklist = [
        f"{viewer.names[state.picks_side]} picks a side. Each sets a camp of three markers: two on "
        "the back edge, exactly 12″ apart, and one midway between them, 6″ in.",
        preparation_view.order_of_drops(state, viewer),
        "A camp blocks no line of sight. Nothing is raised inside one, but ambushers and "
        "tunnellers may arrive in the enemy's.",
        "Whoever finishes deploying first has +1 in the roll-off for the first turn.",
    ]
    order = [state.drops_first, other(state.drops_first)]
    if all(army.listed for army in state.armies.values()):
        order.sort(key=lambda seat: drop_count(state.armies[seat]))
    answers = [
        Tap(str(seat), f"{viewer.names[seat]} finished first", r.Begin(finished_first=seat))
        for seat in order
    ]
    moves = [Menu("begin", "Ready: who finished first?", answers)]
    table = preparation_view.table_map(state, viewer, deployment_map)
    return View("Deploy.", [Prompt("begin", SEATS, moves)], checklist=checklist, map=table)


def turn(state: Camp, viewer: Viewer) -> View:
    endings = [Tap("end", "End turn", a.EndTurn())]
    if not r.why_not_hold(state, state.active):
        endings.append(Tap("hold", f"In their camp: end turn, +{CAMP_POINTS}", r.HoldCamp()))
    reminders = [
        "A unit that could charge the enemy camp, or a unit in it, takes a loot test. "
        "Leaving it takes a test too.",
        "Their camp scores with a unit of strength 5+ in it, neither engaged nor fleeing.",
    ]
    return battle_view.turn(state, viewer, endings, _TESTS, _camp_form(state, viewer), reminders)


def scoring(state: Camp, viewer: Viewer) -> View:
    return battle_view.scoring(state, viewer, _camp_form(state, viewer))


def _camp_form(state: Camp, viewer: Viewer) -> list[Move]:
    fields = []
    for seat in SEATS:
        held = state.held.get(seat, ())
        if turns := sorted({*held, *range(1, state.turns_ended(seat) + 1)}):
            options = {str(turn): f"Turn {turn}" for turn in turns}
            label = f"{viewer.names[seat]} held it in"
            ticked = tuple(map(str, held))
            fields.append(Choice(f"held{seat}", label, options, ticked, many=True, required=False))

    def build(answers: Answers) -> r.CorrectCamp:
        held = {seat: tuple(map(int, answers.get(f"held{seat}", ()))) for seat in SEATS}
        return r.CorrectCamp(held=held)

    return [Form("camp", "Turns in the enemy camp", fields, build, shared=True)] if fields else []


def tell(state: Camp, event: Event, viewer: Viewer) -> Iterator[str]:
    names = viewer.names
    match event:
        case r.FirstTurnRolled(roll_off=roll_off):
            yield f"First turn: {roll_off.told(names)}. {names[roll_off.winner]} begins."
        case r.Held(seat=seat):
            yield f"{names[seat]} holds the enemy camp in turn {event.turn}: +{CAMP_POINTS}."
        case r.CampCorrected(held=held):
            each = (f"{names[seat]} in {in_turns(held.get(seat, ()))}" for seat in SEATS)
            yield f"The enemy camp was held by {'; by '.join(each)}."
        case r.CombatCounted():
            yield _combat(state, viewer, event)
        case r.LootTested(test=test):
            if not test:
                follows = (
                    "it is immune to psychology. It may not charge an empty camp. It may walk in, "
                    "and the camp blocks its march."
                )
            elif test.passed:
                follows = "It acts as it likes."
            else:
                follows = "It must charge a unit in the camp, or the camp itself if that is empty."
            yield f"{tested(state, viewer, event, 'Loot test')} {follows}"
        case r.LeaveTested(test=test):
            if not test:
                follows = "it is fleeing, and runs on."
            else:
                follows = "It may leave." if test.passed else "It stays in the camp this turn."
            yield f"{tested(state, viewer, event, 'Test to leave the camp')} {follows}"


def _combat(state: Camp, viewer: Viewer, event: r.CombatCounted) -> str:
    counted = listed(f"{signed(by)} for {why}" for why, by in event.bonuses.items())
    unit = whose(state, viewer, event.seat, event.unit)
    opening = f"With {counted}, {unit}" if counted else unit
    if event.lost_by > 0:
        return f"{opening} loses the combat by {event.lost_by}."
    if event.lost_by < 0:
        return f"{opening} wins the combat by {-event.lost_by}. The enemy takes the Break test."
    return f"{opening} draws the combat. Nobody takes a Break test."
