"""What happens in a Champions' Challenge, beyond any battle."""

from typing import ClassVar

from bot.rules.combat import Fight, Round
from bot.rules.roll_off import RollOff
from bot.scenarios.champions.state import Armed, Champion
from bot.scenarios.stored import Event


class Deployed(Event, kind="champions.nominations_opened"):
    pass


class Nominated(Event, kind="champions.nominated"):
    seat: int
    champion: Champion
    changed: bool


class Revealed(Event, kind="champions.revealed"):
    reveals: ClassVar[bool] = True
    turning_point: ClassVar[bool] = True


class Agreed(Event, kind="champions.agreed"):
    seat: int
    armed: Armed
    fight: Fight | None
    """Once both have agreed."""


class Fought(Event, kind="champions.fought"):
    rounds: tuple[Round, ...]


class CaughtUp(Event, kind="champions.caught_up"):
    fight: Fight


class Settled(Event, kind="champions.settled"):
    turning_point: ClassVar[bool] = True

    standing: tuple[int, ...]
    """The sides with a model left."""
    winner: int | None
    chooser: int
    roll_off: RollOff | None
