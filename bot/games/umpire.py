"""Deciding an action: the table's own business here, the rest by the scenario."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.dice.source import Throw
from bot.errors import Refusal, require
from bot.games.events import (
    Abandon,
    Adjust,
    Asked,
    ConcedeFor,
    Correct,
    Ended,
    GiveDice,
    LeaveOut,
    Opened,
    Proposed,
    Respond,
    Responded,
    Undo,
    Vanish,
    Withdraw,
)
from bot.games.game import Game, Moment
from bot.games.table_dice import DiceNeeded, TableDice
from bot.games.telling import why_over
from bot.games.undo import take_back
from bot.scenarios.base import Adjusted, Concede, Corrected, Open, Past, Stage
from bot.scenarios.fields import Number, read_answers
from bot.scenarios.stored import Action, Event
from bot.scenarios.view import Fact
from bot.wording import figure

LAPSE_SECONDS = 3600
IDLE_SECONDS = 24 * 3600
MAX_ADJUSTMENT = 10_000
MAX_STEPS = 5000
CLOSING_STEPS = 500
"""The board warns for this many steps before the limit, and an aftermath has as many after it."""
_FEWEST_PLAYERS = 2


@dataclass(frozen=True)
class Umpire:
    game: Game
    interaction: int
    now: float
    history: Sequence[Moment] = ()
    """Every moment of the game, given where `needs_history` says so."""

    def decide(self, seat: int | None, action: Action) -> list[Event]:
        game, table = self.game, self.game.table
        if game.over:
            raise Refusal(why_over(game))
        if isinstance(action, Abandon) and action.by_manager:
            return [Ended(reason="manager")]
        if seat is None:
            raise Refusal("You are not playing in this game.")
        if game.steps >= MAX_STEPS + CLOSING_STEPS * (game.stage is Stage.AFTERMATH):
            if isinstance(action, Abandon) and seat in self._seats:
                return [Ended(reason="full")]
            underway = table.waiting.action if table.waiting else None
            require(
                isinstance(action, Concede | ConcedeFor | Withdraw | Vanish)
                or (isinstance(action, GiveDice) and isinstance(underway, Concede)),
                f"A game holds {figure(MAX_STEPS)} steps. Concede it for a result, or abandon it.",
            )
        if table.proposal and table.proposal.action == action and table.proposal.seat != seat:
            action = Respond(agree=True)
        match action:
            case Open():
                opened = Opened(opening=action.but(past=Past()))
                return [*self._play(seat, action, self._dice()), opened]
            case Vanish():
                return [Ended(reason="left")]
            case ConcedeFor(seat=loser):
                require(loser in game.phone_of(seat), f"That is for {game.names[loser]}.")
                return self.decide(loser, Concede())
            case Withdraw() | Abandon() | Concede() if game.stage is Stage.FORMING:
                return self._withdraw(seat)
            case Withdraw():
                raise Refusal("The game has begun. See /game concede and /game abandon.")
            case GiveDice():
                return self._give_dice(seat, action)
            case Respond(agree=agree):
                return self._respond(seat, agree)
            case Undo() | Abandon() | Correct() | Adjust() | LeaveOut():
                require(seat in self._at_table, "You are no longer in this game.")
        events, needs_consent = self._carry_out(seat, action)
        if needs_consent and self._others(seat):
            if asked := table.proposal:
                # Or a tap on Agree that was meant for one request would land on another.
                require(
                    asked.action != action,
                    "You have asked already. It needs the other side's consent.",
                )
                raise Refusal(f"First answer or cancel the request to {asked.action.proposal()}.")
            return [Proposed(seat=seat, action=action)]
        return events

    def _carry_out(self, seat: int, action: Action) -> tuple[list[Event], bool]:
        match action:
            case Undo():
                undone, needs_consent = take_back(self.game, self.history, seat)
                return [undone], needs_consent
            case Abandon():
                return [Ended(reason="idle" if self._idle else "agreed")], not self._idle
        if (waiting := self.game.table.waiting) and not isinstance(action, Concede):
            thrower = self.game.names[waiting.throw.seat or 0]
            raise Refusal(f"First {thrower} must give the dice for: {waiting.throw.why}.")
        match action:
            case Correct():
                return [self._correct(action)], False
            case Adjust():
                return [self._adjust(action)], False
            case LeaveOut():
                return self._leave_out(seat, action)
        return self._play(seat, action, self._dice()), action.proposal() is not None

    def _play(self, seat: int, action: Action, dice: TableDice) -> list[Event]:
        try:
            events = list(self.game.scenario.decide(self.game.table.state, seat, action, dice))
        except DiceNeeded as needed:
            so_far = tuple(dice.so_far)
            events = [Asked(seat=seat, action=action, so_far=so_far, throw=needed.throw)]
        require(events, "That changes nothing.")
        return [*dice.rolled, *events]

    def _give_dice(self, seat: int, given: GiveDice) -> list[Event]:
        waiting = self.game.table.waiting
        if not waiting or seat not in dice_givers(self.game, waiting.throw):
            raise Refusal("No dice are wanted from you now.")
        dice = TableDice(self.game, self.interaction, waiting.so_far)
        dice.answer(waiting.throw, given)
        return self._play(waiting.seat, waiting.action, dice)

    def _respond(self, seat: int, agree: bool) -> list[Event]:
        table = self.game.table
        if not table.proposal or seat not in self._at_table:
            raise Refusal("There is nothing to agree to.")
        responded = Responded(seat=seat, agree=agree)
        if not agree:
            return [responded]
        require(seat in self._seats, "Only the players need to agree.")
        require(seat in self._others(*table.agreed), "You have agreed already.")
        if self._others(seat, *table.agreed):
            return [responded]
        events, _ = self._carry_out(table.proposal.seat, table.proposal.action)
        return [responded, *events]

    def _withdraw(self, seat: int) -> list[Event]:
        lobby = self.game.scenario.view(self.game.table.state, self.game.viewer()).lobby
        require(seat == 0 or not lobby, f"Only {self.game.names[0]} can cancel. You can leave.")
        return [Ended(reason="declined" if seat else "withdrawn")]

    def _leave_out(self, seat: int, action: LeaveOut) -> tuple[list[Event], bool]:
        scenario, state = self.game.scenario, self.game.table.state
        require(action.seats == absentees(self.game, seat), "The game is not waiting for them now.")
        require(
            self._idle or self._others(seat, *action.seats),
            "With nobody else to agree, that needs a day without a move.",
        )
        # With no request before it, the log would not say whose doing this was.
        events: list[Event] = [Proposed(seat=seat, action=action)] if self._idle else []
        for absent in action.seats:
            for event in list(scenario.decide(state, absent, Concede(), self._dice())):
                events.append(event)
                state = scenario.apply(state, event)
        return events, not self._idle

    def _correct(self, action: Correct) -> Corrected:
        facts = self.game.scenario.facts(self.game.table.state, self.game.viewer())
        fact = next((fact for fact in facts if fact.key == action.fact), None)
        if not fact:
            raise Refusal("That cannot be corrected now.")
        read_answers([fact_field(fact)], {"value": str(action.value)})
        require(action.value != fact.value, f"It is {figure(fact.value)} already.")
        return Corrected(fact=fact.key, old=fact.value, new=action.value)

    def _adjust(self, action: Adjust) -> Adjusted:
        scenario = self.game.scenario
        require(scenario.adjustable(self.game.table.state), "There is no score to adjust now.")
        require(action.seat in self._seats, "That player is not in the game.")
        require(
            0 < abs(action.points) <= MAX_ADJUSTMENT,
            f"Adjust by more than 0 and at most {figure(MAX_ADJUSTMENT)} {scenario.points}.",
        )
        return Adjusted(seat=action.seat, points=action.points, reason=action.reason)

    def _dice(self) -> TableDice:
        return TableDice(self.game, self.interaction)

    @property
    def _idle(self) -> bool:
        return self.now - self.game.updated >= IDLE_SECONDS

    @property
    def _seats(self) -> Sequence[int]:
        return self.game.scenario.seats(self.game.table.state)

    @property
    def _at_table(self) -> Sequence[int]:
        return self.game.scenario.at_table(self.game.table.state)

    def _others(self, *seats: int) -> list[int]:
        return yet_to_agree(self.game, seats)


def dice_givers(game: Game, throw: Throw) -> Sequence[int]:
    scenario = game.scenario
    return scenario.at_table(game.table.state) if scenario.shares_dice else [throw.seat or 0]


def absentees(game: Game, seat: int) -> tuple[int, ...]:
    """Whom the game waits for, if `seat` and enough others could go on without them."""
    seats = game.scenario.seats(game.table.state)
    if len(seats) <= _FEWEST_PLAYERS or game.stage is not Stage.PLAYING:
        return ()
    prompts = game.scenario.view(game.table.state, game.viewer()).prompts
    awaited = {each for prompt in prompts if prompt.due for each in prompt.seats}
    enough = len(seats) - len(awaited) >= max(_FEWEST_PLAYERS, len(awaited))
    return tuple(sorted(awaited)) if enough and awaited.isdisjoint(game.phone_of(seat)) else ()


def yet_to_agree(game: Game, seats: Sequence[int]) -> list[int]:
    """One tap agrees for a whole phone, guests included. A forgotten player has no say."""
    agreed = {each for seat in seats for each in game.phone_of(seat)}
    playing = game.scenario.seats(game.table.state)
    return [seat for seat in playing if seat not in agreed and game.players[seat].user]


def needs_history(game: Game, action: Action) -> bool:
    proposal = game.table.proposal
    return isinstance(action, Undo) or (proposal is not None and isinstance(proposal.action, Undo))


def fact_field(fact: Fact) -> Number:
    label = fact.label[:1].upper() + fact.label[1:]
    return Number("value", label, fact.low, fact.high, fact.value, whole=fact.whole)
