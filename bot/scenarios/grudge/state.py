"""The state of a Grudge Match."""

from enum import StrEnum

from bot.frozen import Frozen
from bot.rules.combat import Fight, Stance
from bot.scenarios.base import State
from bot.scenarios.grudge.aftermath.books import Books
from bot.scenarios.grudge.warband import Morale, Warband


class Phase(StrEnum):
    CHALLENGE = "challenge"
    WARBANDS = "warbands"
    NOMINATION = "nomination"
    SET_UP = "set-up"
    TRUCE = "truce"
    PLOT = "plot"
    """The truce die showed a 1, and the active player must choose."""
    GENERAL_FIGHT = "general fight"
    AFTERMATH = "aftermath"
    OVER = "over"


BATTLE = (Phase.TRUCE, Phase.PLOT, Phase.GENERAL_FIGHT)


class Nominee(Frozen):
    entry: int
    hero: bool


class Grudge(State):
    phase: Phase = Phase.CHALLENGE
    secret: bool = False
    meetings: tuple[tuple[str, str], ...] = ()
    """The warbands with which the ledger shows that these players fought before."""
    challenger: int = 0
    warbands: dict[int, Warband] = {}
    nominees: dict[int, Nominee] = {}
    first: int = 0
    active: int = 0
    turn: int = 0
    fight: Fight | None = None
    """The single combat, once the bot has been told its fighters."""
    rolled_now: bool = False
    rolled_last: bool = False
    """The bot rolled the last turn's combat, and so knows how the champions stand."""
    owes_test: int | None = None
    tested: bool = False
    """The active player has taken this turn's Rout test."""
    duel_winner: int | None = None
    """Whose champion put the other out while the truce held."""
    winner: int | None = None
    books: dict[int, Books] = {}

    @property
    def testing(self) -> int | None:
        """Who must take a Rout test before play goes on. A correction can let him off."""
        owing = self.owes_test
        return owing if owing is not None and self.warbands[owing].must_test else None

    @property
    def may_test_late(self) -> bool:
        """Losses reported in the active player's turn may have fallen before it began."""
        band = self.warbands[self.active]
        reached = band.must_test and band.morale is not Morale.DEMORALISED
        return reached and not self.tested and self.testing is None

    def leaders(self, seat: int) -> list[int]:
        """Who may take a test. The only stun that the bot knows of is one that it just rolled."""
        band = self.warbands[seat]
        fight = self.fight if self.rolled_now and self.phase is Phase.PLOT else None
        stunned = band.champion if fight and fight.sides[seat].stance is Stance.STUNNED else None
        return [at for at in band.leaders() if at != stunned or band.standing(at) > 1]

    def with_warband(self, seat: int, warband: Warband) -> "Grudge":
        return self.but(warbands=self.warbands | {seat: warband})
