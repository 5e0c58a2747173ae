"""What the players of a Grudge Match can ask for."""

from bot.frozen import UserText
from bot.rosters.model import Roster
from bot.rules.combat import Fighter, Stance
from bot.scenarios.base import Open
from bot.scenarios.stored import Action


class Challenge(Open, kind="grudge.challenge"):
    secret: bool = False


class Muster(Action, kind="grudge.muster"):
    roster: Roster
    remember: bool = False


class NameRoles(Action, kind="grudge.name_roles"):
    leader: int | None
    heroes: tuple[int, ...] = ()
    hired_swords: tuple[int, ...] = ()


class Nominate(Action, kind="grudge.nominate"):
    entry: int
    no_hero: bool = False
    """The player says that none of his heroes is available."""


class Begin(Action, kind="grudge.begin"):
    pass


class EndTurn(Action, kind="grudge.end_turn"):
    pass


class Arm(Action, kind="grudge.arm"):
    fighters: tuple[Fighter, Fighter]


class RollCombat(Action, kind="grudge.roll_combat"):
    charged: bool = False
    sides: tuple[tuple[int, Stance], ...] = ()
    """Each champion's wounds and stance, where the table has moved on without the bot."""


class Test(Action):
    entry: int | None = None
    """Whose Leadership is used. None is the best that is left, and needs `leadership`."""
    leadership: int | None = None
    """Given where the bot does not know it."""


class KeepTruce(Test, kind="grudge.keep_truce"):
    pass


class BreakTruce(Action, kind="grudge.break_truce"):
    pass


class RoutTest(Test, kind="grudge.rout_test"):
    pass


class Rout(Action, kind="grudge.rout"):
    pass


class PutOut(Action, kind="grudge.put_out"):
    seat: int
    entry: int
    by: int | None = None
    by_new_hero: UserText | None = None
    """Without a roster: the name of a hero whom the bot has not heard of yet."""
    half: bool = False
    left_table: bool = False


class BothOut(Action, kind="grudge.both_out"):
    pass
