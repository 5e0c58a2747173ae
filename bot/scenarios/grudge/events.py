"""What happens in a Grudge Match."""

from typing import ClassVar, Literal

from bot.dice.source import Roll
from bot.frozen import UserText
from bot.rosters.model import Role, Roster
from bot.rules.combat import Fight, Round
from bot.rules.leadership import LeadershipTest
from bot.rules.roll_off import RollOff
from bot.scenarios.grudge.state import Nominee
from bot.scenarios.grudge.warband import Casualty
from bot.scenarios.stored import Event


class Challenged(Event, kind="grudge.challenged"):
    secret: bool
    meetings: tuple[tuple[UserText, UserText], ...]


class Accepted(Event, kind="grudge.accepted"):
    crossing: RollOff | None


class Mustered(Event, kind="grudge.mustered"):
    seat: int
    roster: Roster
    models: int
    unlisted: int | None
    remember: bool
    old_wounds: dict[int, Roll] = {}
    sidelined: tuple[int, ...] = ()


class RolesNamed(Event, kind="grudge.roles_named"):
    seat: int
    leader: int | None
    roles: dict[int, Role]


class Named(Event, kind="grudge.named"):
    """One of the unlisted warriors gets an entry of his own."""

    seat: int
    name: UserText
    role: Role


class Nominated(Event, kind="grudge.nominated"):
    seat: int
    nominee: Nominee
    changed: bool


class Matched(Event, kind="grudge.matched"):
    champions: dict[int, int]


class Revealed(Matched, kind="grudge.revealed"):
    reveals: ClassVar[bool] = True


class Began(Event, kind="grudge.began"):
    roll_off: RollOff


class Armed(Event, kind="grudge.armed"):
    fight: Fight


class Fought(Event, kind="grudge.fought"):
    record: Round


class TruceDie(Event, kind="grudge.truce_die"):
    roll: Roll
    plot: bool


class Tested(Event):
    seat: int
    entry: int | None
    test: LeadershipTest


class TruceTested(Tested, kind="grudge.truce_tested"):
    pass


class TruceBroke(Event, kind="grudge.truce_broke"):
    turning_point = True
    allowed: bool


class TurnBegan(Event, kind="grudge.turn_began"):
    seat: int
    turn: int
    rout_test: bool


class WentOut(Event, kind="grudge.went_out"):
    seat: int
    casualty: Casualty


class CombatEnded(Event, kind="grudge.combat_ended"):
    turning_point = True
    loser: int | None
    """None if both champions went out at once."""
    earned: bool
    """The winner put him out, and earns the bonus."""


class RoutTested(Tested, kind="grudge.rout_tested"):
    pass


class BattleEnded(Event, kind="grudge.battle_ended"):
    turning_point = True
    loser: int | None
    how: Literal["failed", "chose", "wiped out", "conceded"]
