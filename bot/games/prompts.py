"""The scenario's view, joined with the table's own prompts: dice, consent, undo and leaving."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.dice.source import Throw
from bot.errors import require
from bot.games.events import (
    Abandon,
    AddGuest,
    Adjust,
    ConcedeFor,
    Correct,
    GiveDice,
    LeaveOut,
    Respond,
    Undo,
    Withdraw,
)
from bot.games.game import Game
from bot.games.table_dice import notation, possible_passes, possible_totals
from bot.games.telling import last_move, request
from bot.games.umpire import (
    CLOSING_STEPS,
    MAX_ADJUSTMENT,
    MAX_STEPS,
    absentees,
    dice_givers,
    fact_field,
    yet_to_agree,
)
from bot.scenarios.base import Concede, Stage
from bot.scenarios.fields import Answers, Choice, Number, Text
from bot.scenarios.stored import Action
from bot.scenarios.view import Barred, Fact, Form, Menu, Move, Prompt, Sheet, Tap, View
from bot.wording import figure, listed, shorten

UNDO = "undo"
BOOKS = "books"
DICE = "dice"
AGREE = "agree"
WAYS_OUT = "quit"
MAX_NAME = 32
_MAX_NUMBER_BUTTONS = 14


def view_of(game: Game, seat: int | None = None) -> View:
    """Every open prompt, those that must wait for a player's dice included."""
    table = game.table
    view = game.scenario.view(table.state, game.viewer(seat))
    if game.over:
        briefings = [replace(each, moves=(), due=False) for each in view.prompts if each.secret]
        if table.ended:
            # Where a result stands, so do its briefings. A choice that was open does not.
            stands = game.stage is Stage.AFTERMATH
            kept = [replace(p, moves=()) for p in view.prompts if p.secret and not p.due]
            return replace(_cut_short(game, view), prompts=kept if stands else ())
        return replace(view, prompts=briefings)
    prompts = [*view.prompts, *_ways_out(game, view, seat)]
    if game.steps >= MAX_STEPS - CLOSING_STEPS:
        warning = f"A game holds {figure(MAX_STEPS)} steps, and few are left: finish or score it."
        view = replace(view, lines=[*view.lines, warning])
    if waiting := table.waiting:
        throw = waiting.throw
        ask = Prompt(DICE, dice_givers(game, throw), _dice_moves(throw), calls=[throw.seat or 0])
        prompts.insert(0, ask)
        view = View(f"{game.names[throw.seat or 0]}: {_dice_question(throw)}", lines=view.lines)
    if table.proposal:
        asked = listed(game.names[seat] for seat in yet_to_agree(game, table.agreed))
        now = f"{asked}: agree to {_wish(game, table.proposal.action)}?"
        view = replace(view, now=now, checklist=[view.now], map=None)
    return replace(view, prompts=[*_consent(game), *prompts])


def offered(game: Game, view: View) -> Sequence[Prompt]:
    """The prompts that can be answered now."""
    if game.table.waiting:
        return [each for each in view.prompts if each.key in (DICE, AGREE, UNDO, "cancel", "out")]
    return view.prompts


def bookkeeping(game: Game) -> Prompt:
    """What `/game correct` and `/game adjust` offer. The board has no buttons for it."""
    seats = game.scenario.seats(game.table.state)
    facts = game.scenario.facts(game.table.state, game.viewer())
    fields = [
        Choice("player", "For whom", {str(seat): game.names[seat] for seat in seats}),
        Number(
            "points",
            game.scenario.points.capitalize(),
            -MAX_ADJUSTMENT,
            MAX_ADJUSTMENT,
            example=1,
            whole=False,
            hint="A minus sign removes them",
        ),
        Text("reason", "Reason", "House rule"),
    ]

    def adjust(answers: Answers) -> Adjust:
        return Adjust(
            seat=int(answers["player"]), points=answers["points"], reason=answers["reason"]
        )

    corrections = [_correction(fact) for fact in facts]
    moves = [
        Menu("correct", "Correct which number?", corrections)
        if corrections
        else Barred("correct", "Correct", "There is no number to correct now."),
        Form("adjust", "Adjust the score", fields, adjust)
        if game.scenario.adjustable(game.table.state)
        else Barred("adjust", "Adjust", "There is no score to adjust now."),
    ]
    return Prompt(BOOKS, seats, moves, due=False)


def _correction(fact: Fact) -> Form:
    field = fact_field(fact)
    return Form(
        fact.key,
        field.label,
        [field],
        lambda answers: Correct(fact=fact.key, value=answers["value"]),
        title="Correct a number",
    )


def _cut_short(game: Game, view: View) -> View:
    if game.stage is Stage.FORMING:
        return View("No game was played.")
    if outcome := game.scenario.outcome(game.table.state, game.viewer()):
        return View(f"{outcome.summary} The result stands.")
    return View("Ended with no result.", lines=view.lines)


def _wish(game: Game, action: Action) -> str | None:
    if isinstance(action, Abandon):
        result = "no result" if game.stage is Stage.PLAYING else "the result as it stands"
        return f"{action.proposal()}, with {result}"
    if isinstance(action, Undo) and not game.table.waiting and (last := last_move(game.recent)):
        return f"undo “{shorten(last, 80).rstrip('.')}”"
    return request(game, action)


def _consent(game: Game) -> Iterator[Prompt]:
    if proposal := game.table.proposal:
        answers = [
            Tap("agree", "Agree", Respond(agree=True)),
            Tap("disagree", "Decline", Respond(agree=False)),
        ]
        yield Prompt(AGREE, yet_to_agree(game, game.table.agreed), answers)
        if isinstance(proposal.action, LeaveOut):
            here = Tap("here", "Decline: still playing", Respond(agree=False))
            yield Prompt("here", proposal.action.seats, [here], due=False)
        cancel = Tap("cancel", "Cancel the request", Respond(agree=False))
        yield Prompt("cancel", [proposal.seat], [cancel], due=False)


def _ways_out(game: Game, view: View, seat: int | None) -> Iterator[Prompt]:
    seats = game.scenario.at_table(game.table.state)
    if game.stage is Stage.FORMING:
        lobby = view.lobby
        if not lobby:
            yield Prompt("decline", [1], [Tap("decline", "Decline", Withdraw())], due=False)
        elif lobby.moves and isinstance(join := lobby.moves[0], Tap):
            name = Text("name", "The guest's name", "Guest", limit=MAX_NAME)
            guest = Form(
                "guest",
                "Add a guest",
                [name],
                lambda answers: AddGuest(name=answers["name"], joining=join.action),
            )
            yield Prompt("guest", [0], [guest], due=False)
        elif lobby.moves:  # A full table bars a guest for the same reason.
            yield Prompt("guest", [0], [replace(lobby.moves[0], key="guest")], due=False)
        yield Prompt("out", [0], [Tap("withdraw", "Cancel", Withdraw())], due=False)
        return
    if game.table.moves and not game.table.proposal:
        yield Prompt(UNDO, seats, [Tap("undo", "Undo", Undo())], due=False)
    if game.stage is Stage.PLAYING:
        ways = [*_concessions(game, seat), Tap("abandon", "Abandon", Abandon())]
        lines = [
            "Conceding is a loss.",
            "Abandoning leaves no result. It needs consent, or a day without a move.",
        ]
        if seat is not None and (absent := absentees(game, seat)):
            label = f"Leave out {listed(game.names[each] for each in absent)}"
            ways.insert(0, Tap("without", label, LeaveOut(seats=absent)))
            lines.append("So does leaving out whoever has walked away, and the rest play on.")
        yield Prompt("out", seats, [Sheet(WAYS_OUT, "Leave…", ways, lines)], due=False)


def _concessions(game: Game, viewer: int | None) -> list[Tap]:
    seats = [] if viewer is None else game.playing_seats_of(game.players[viewer].user)
    if viewer is not None and not seats:  # An umpire has nothing to concede.
        return []
    if len(seats) < 2 and seats in ([], [viewer]):
        return [Tap("concede", "Concede", Concede())]
    return [
        Tap(f"concede{seat}", f"Concede: {game.names[seat]} loses", ConcedeFor(seat=seat))
        for seat in seats
    ]


def _dice_question(throw: Throw) -> str:
    dice = notation(throw) + (f", {throw.times} times" if throw.times > 1 else "")
    if throw.passing:
        low, high = throw.passing
        needed = f"{high} or less" if low <= throw.count else f"{low} or more"
        return f"roll {dice}, needing {needed}. {throw.why}. How many passed?"
    return f"roll {dice}. {throw.why}."


def _dice_moves(throw: Throw) -> list[Move]:
    numbers = possible_passes(throw) if throw.passing else possible_totals(throw)
    many = 1 if throw.passing else throw.times
    for_me = Tap("auto", "Roll for me", GiveDice())
    if many == 1 and len(numbers) <= _MAX_NUMBER_BUTTONS:
        return [*(Tap(str(n), str(n), given_dice(throw, str(n))) for n in numbers), for_me]
    # The default is a valid answer where a placeholder would be cut short.
    example = " ".join([str(numbers[len(numbers) // 2])] * many)
    label = "How many passed" if throw.passing else f"The {many} results, in order"
    field = Text("result", label, example, example if len(example) > 100 else "", limit=4000)
    enter = Form("enter", "Enter the dice", [field], lambda form: given_dice(throw, form["result"]))
    return [enter, for_me]


def given_dice(throw: Throw, typed: str) -> GiveDice:
    """Read `9`, `5 + 4`, `3 5 1` or `351` as that throw's result."""
    require(re.fullmatch(r"[\d\s,;+]*\d[\d\s,;+]*", typed, re.ASCII), "Give the dice as numbers.")
    numbers = [int(number) for number in re.findall(r"\d{1,9}", typed)]
    if throw.count == 1 and throw.sides < 10 and not throw.passing and throw.times > 1:
        numbers = [int(digit) for digit in re.findall(r"\d", typed)]
    if throw.passing and len(numbers) == 1:
        return GiveDice(passed=numbers[0])
    if throw.count > 1 and len(numbers) == throw.count * throw.times:
        require(
            all(1 <= face <= throw.sides for face in numbers),
            f"A D{throw.sides} shows 1 to {throw.sides}.",
        )
        numbers = [roll.total for roll in throw.landed(numbers).rolls]
    return GiveDice(totals=tuple(numbers))
