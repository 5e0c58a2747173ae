"""The actions and events of the table itself, whatever the scenario."""

from typing import Literal

from bot.dice.source import Throw, Thrown
from bot.frozen import UserText
from bot.scenarios.base import Open
from bot.scenarios.stored import Action, AnyKind, Event


class Undo(Action, kind="undo"):
    def proposal(self) -> str:
        return "undo the last step"


class Abandon(Action, kind="abandon"):
    by_manager: bool = False

    def proposal(self) -> str:
        return "abandon the game"


class ConcedeFor(Action, kind="concede_for"):
    """On a shared phone, a tap alone does not say who gives up."""

    seat: int


class LeaveOut(Action, kind="leave_out"):
    """The others go on, and these seats concede. They may decline, but need not agree."""

    seats: tuple[int, ...]

    def proposal(self) -> str:
        return "go on without the absent"


class Vanish(Action, kind="vanish"):
    """A player is being forgotten, and the game cannot go on without that player."""


class Withdraw(Action, kind="withdraw"):
    """Cancel or decline a game that has not begun."""


class Respond(Action, kind="respond"):
    agree: bool


class GiveDice(Action, kind="give_dice"):
    """A player's own dice. With neither field, the bot rolls for him."""

    totals: tuple[int, ...] | None = None
    passed: int | None = None


class Correct(Action, kind="correct"):
    fact: str
    value: float


class Adjust(Action, kind="adjust"):
    seat: int
    points: float
    reason: UserText


class AddGuest(Action, kind="add_guest"):
    name: UserText
    joining: AnyKind[Action]


class TableEvent(Event):
    """An event that the scenario never sees."""


class Opened(TableEvent, kind="opened"):
    opening: AnyKind[Open]


class Rolled(TableEvent, kind="rolled"):
    """Every throw of a game, with what a later check needs."""

    throw: Throw
    thrown: Thrown
    first_die: int | None
    """The stream's counter at the first die. None for a player's own dice."""
    asked: bool = False
    """It answers an `Asked`, and so continues an earlier step's action."""


class Asked(TableEvent, kind="asked"):
    """An action is stopped until a player gives his own dice."""

    seat: int
    action: AnyKind[Action]
    so_far: tuple[Thrown, ...]
    throw: Throw


class Proposed(TableEvent, kind="proposed"):
    seat: int
    action: AnyKind[Action]


class Responded(TableEvent, kind="responded"):
    seat: int
    agree: bool


class Undone(TableEvent, kind="undone"):
    seat: int
    since: int
    """The game is as it was before this step."""
    secret: bool
    """Nobody else knew of what is taken back."""


class Ended(TableEvent, kind="ended"):
    reason: Literal["withdrawn", "declined", "lapsed", "agreed", "idle", "manager", "left", "full"]
