"""Short ways to set up and roll duels."""

from bot.rules.combat import Rules, exact_odds, fight_round, read_fighter, start_fight
from tests.support.dice import FixedDice

_PLAIN = {"WS": 4, "S": 3, "T": 3, "W": 1, "I": 3, "A": 1, "Ld": 7}


def line(kit="", **stats):
    """A plain warrior, but for these stats."""
    return " ".join(f"{stat}{value}" for stat, value in (_PLAIN | stats).items()) + f", {kit}"


def fight_of(rules, first, second):
    return start_fight(read_fighter(first, Rules(rules)), read_fighter(second, Rules(rules)))


def odds_of(rules, first, second, **terms):
    return exact_odds(*fight_of(rules, first, second).fighters, **terms)


def rolled(fight, *faces, **terms):
    """One round, which must use just these dice."""
    dice = FixedDice(*faces)
    after, record = fight_round(fight, dice, **terms)
    assert not dice.left, "fewer dice were thrown than the test fixed"
    return after, record


def asked(beat):
    """What each die of a beat was rolled for: `to hit 4, to wound 3, injury`."""
    return ", ".join(f"{die.step} {die.needs or ''}".strip() for die in beat.dice)


def fight_it_out(first, second, dice, charger, **terms):
    fight, turn = start_fight(first, second), charger or 0
    fight, _ = fight_round(fight, dice, turn=turn, charger=charger, **terms)
    while not fight.over:
        turn = 1 - turn
        fight, _ = fight_round(fight, dice, turn=turn, **terms)
    return fight
