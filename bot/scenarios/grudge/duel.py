"""The single combat, where the players let the bot roll it."""

from collections.abc import Iterator

from bot.dice.source import Dice
from bot.errors import Refusal, require
from bot.rules.combat import Stance, fight_round, start_fight
from bot.scenarios.challenge import SEATS, other
from bot.scenarios.grudge import actions as a
from bot.scenarios.grudge import events as e
from bot.scenarios.grudge.battle import end_turn, put_out
from bot.scenarios.grudge.state import Grudge, Phase
from bot.scenarios.stored import Event


def arm(state: Grudge, action: a.Arm) -> Iterator[Event]:
    require(state.phase is Phase.TRUCE, "The single combat is not being fought now.")
    fight = start_fight(*action.fighters)
    require(not fight.nobody_can_win, "Neither can hurt the other, so there is nothing to roll.")
    if state.fight:
        require(fight.fighters != state.fight.fighters, "Those are the fighters already.")
        fight = fight.but(rounds=state.fight.rounds)
    yield e.Armed(fight=fight)


def roll_combat(state: Grudge, seat: int, action: a.RollCombat, dice: Dice) -> Iterator[Event]:
    """A close combat phase, and the truce die that ends it."""
    require(state.phase is Phase.TRUCE, "The single combat is not being fought now.")
    require(seat == state.active, "It is not your turn.")
    fight = state.fight
    if not fight:
        raise Refusal("First tell me the fighters: /grudge fighters.")
    if not action.charged and (action.sides or not fight.rounds):
        fight = fight.after_table_round()
    for side, (wounds, stance) in zip(SEATS, action.sides, strict=False):
        require(stance is not Stance.OUT, "Report a champion who is out of action on the board.")
        # Only an injury roll floors a warrior, and it comes with his last wound.
        wounds = wounds if stance is Stance.STANDING else 0
        fight = fight.with_side(side, wounds=wounds, stance=stance)
    fight, record = fight_round(fight, dice, turn=seat, charger=seat if action.charged else None)
    yield e.Fought(record=record)
    if fight.winner is None:
        yield from end_turn(state, seat, dice)
    else:
        winner, loser = state.warbands[fight.winner], state.warbands[other(fight.winner)]
        beaten = a.PutOut(seat=other(fight.winner), entry=loser.champion or 0, by=winner.champion)
        yield from put_out(state, beaten)
