"""What the players of a Champions' Challenge can ask for, beyond any battle."""

from bot.frozen import Frozen, UserText
from bot.scenarios.champions.state import Armed, Rank
from bot.scenarios.stored import Action


class Deployed(Action, kind="champions.deployed"):
    pass


class Nominate(Action, kind="champions.nominate"):
    unit: int
    spell: UserText = ""


class NominateUnlisted(Action, kind="champions.nominate_unlisted"):
    rank: Rank
    name: UserText
    cost: float | None = None
    mount: UserText = ""
    """A ridden monster or chariot."""
    mount_cost: float | None = None
    spell: UserText = ""


class Wounds(Frozen):
    left: int
    size: int


class Report(Action, kind="champions.report"):
    """How the challenge ended on the table."""

    survivors: dict[int, tuple[Wounds, ...]]
    """Each side with a model left, and the wounds of its `duellists`."""


class Arm(Action, kind="champions.arm"):
    armed: Armed


class Roll(Action, kind="champions.roll"):
    to_the_end: bool


class CatchUp(Action, kind="champions.catch_up"):
    """The players rolled some rounds themselves."""

    wounds: tuple[tuple[int, int], ...]
    """By seat: the rider's, and a monster's or chariot's."""


class Start(Action, kind="champions.start"):
    first: int
