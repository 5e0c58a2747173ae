"""Each weapon, piece of armour and skill, from the die to hit to the injury."""

import pytest

from bot.rules.combat import Stance, charts
from tests.support.duels import faces_in, fight_of, line, shown, strikes, then_ones

UP, DOWN, STUNNED, OUT = Stance
HIT = "to hit 4+ 4"
MISS = "to hit 4+ 1"
WOUND = f"{HIT}, to wound 4+ 4"
CRITICAL = f"{HIT}, to wound 4+ 6, critical hit"
CLUB = "club"

# The attacker, the defender, every die of the strike, and how it leaves the defender.
# fmt: off
CHARGES = {
    "miss": ("sword", CLUB, "to hit 4+ 3", UP),
    "no wound": ("sword", CLUB, f"{HIT}, to wound 4+ 3", UP),
    "injury 2": ("sword", CLUB, f"{WOUND}, injury 2", DOWN),
    "injury 3": ("sword", CLUB, f"{WOUND}, injury 3", STUNNED),
    "injury 4": ("sword", CLUB, f"{WOUND}, injury 4", STUNNED),
    "injury 5": ("sword", CLUB, f"{WOUND}, injury 5", OUT),
    "no injury with a wound left": ("sword", line(CLUB, W=2), WOUND, UP),
    "worst injury": (line("sword", A=2), CLUB,
        f"{HIT}, {WOUND}, injury 3, to wound 4+ 4, injury 1", STUNNED),
    "no finishing off in the same round": (line("sword", A=2), CLUB,
        f"{HIT}, {WOUND}, injury 1, to wound 4+ 4, injury 1", DOWN),
    "WS 0 is hit unrolled": ("sword", line("sword", WS=0), "to wound 4+ 3", UP),

    "fist": (line(A=3), CLUB, f"{HIT}, to wound 5+ 5, armour 6+ 6", UP),
    "natural weapons": (line("animal", A=2), CLUB, f"{MISS}, {WOUND}, injury 1", DOWN),
    "dagger": ("dagger", CLUB, f"{WOUND}, armour 6+ 6", UP),
    "dagger on armour": ("dagger", "light armour", f"{WOUND}, armour 5+ 5", UP),
    "dagger at S4": (line("dagger", S=4), CLUB, f"{HIT}, to wound 3+ 3, injury 1", DOWN),
    "hand weapon": ("hand weapon", "shield", f"{WOUND}, armour 6+ 5, injury 2", DOWN),
    "hammer": ("hammer", CLUB, f"{WOUND}, injury 2", STUNNED),
    "mace": ("mace", CLUB, f"{WOUND}, injury 2", STUNNED),
    "club": (CLUB, CLUB, f"{WOUND}, injury 2", STUNNED),
    "club on a 1": (CLUB, CLUB, f"{WOUND}, injury 1", DOWN),
    "axe": ("axe", "heavy armour", f"{WOUND}, armour 6+ 6", UP),
    "dwarf axe": ("dwarf axe", "heavy armour", f"{WOUND}, armour 6+ 6", UP),
    "flail": ("flail", "gromril armour", f"{HIT}, to wound 2+ 2, armour 6+ 6", UP),
    "morning star": ("morning star, dagger", CLUB, f"{HIT}, to wound 3+ 2", UP),
    "halberd": ("halberd, dagger", CLUB, f"{HIT}, to wound 3+ 2", UP),
    "double-handed": ("double-handed, strongman", CLUB, f"{HIT}, to wound 2+ 1", UP),
    "spear": ("spear, dagger", CLUB, f"{HIT}, to wound 4+ 3", UP),
    "spear, mounted": ("spear, mounted", CLUB, f"{HIT}, to wound 3+ 2", UP),
    "lance": ("lance, warhorse", CLUB, f"{HIT}, to wound 2+ 1", UP),
    "lance on foot": ("lance, mace", CLUB, f"{WOUND}, injury 2", STUNNED),
    "gromril": ("gromril axe", "gromril armour", f"{WOUND}, armour 6+ 6", UP),
    "pistol": ("sword, pistol", "gromril armour",
        f"{MISS}, {HIT}, to wound 3+ 3, armour 6+ 6", UP),
    "pistol named first": (line("pistol, sword", A=2), CLUB,
        f"{MISS}, {MISS}, {HIT}, to wound 3+ 2", UP),
    "brace": (line("brace of pistols", A=3), CLUB, f"{MISS}, {HIT}, to wound 3+ 2", UP),
    "duelling pistol": ("duelling pistol", CLUB, "to hit 3+ 3, to wound 3+ 2", UP),
    "warplock pistol": ("warplock pistol", "gromril armour, shield",
        f"{HIT}, to wound 2+ 2, armour 6+ 6", UP),
    "fighting claws": ("fighting claws, dagger", CLUB, f"{MISS}, {WOUND}, injury 1", DOWN),
    "weeping blades": ("weeping blades", CLUB,
        f"{MISS}, to hit 4+ 6, poison critical 6+ 1, injury 1", DOWN),
    "weeping critical": ("weeping blades", line(CLUB, W=2),
        f"{MISS}, to hit 4+ 6, poison critical 6+ 6, critical hit 1, injury 5", OUT),
    "immune to poison": ("weeping blades", "immune to poison",
        f"{MISS}, to hit 4+ 6, to wound 4+ 1", UP),
    "one poisoned blade": ("sword, poisoned dagger", CLUB,
        f"to hit 4+ 6, {MISS}, to wound 4+ 1", UP),
    "Sigmarite hammer": ("sigmarite warhammer", CLUB, f"{HIT}, to wound 3+ 3, injury 2", STUNNED),
    "holy": ("sigmarite warhammer", "undead", f"{HIT}, to wound 2+ 5, injury 1", DOWN),
    "holy against Possessed": ("sigmarite warhammer", "possessed", f"{HIT}, to wound 2+ 1", UP),
    "whip": ("steel whip", "sword", f"{MISS}, {HIT}, to wound 4+ 1", UP),

    "second weapon once": (line("mace, dagger", A=2), CLUB,
        f"{MISS}, {HIT}, {WOUND}, injury 2, to wound 4+ 4, armour 6+ 6", STUNNED),
    "first named is the main one": (line("dagger, mace", A=2), CLUB,
        f"{MISS}, {HIT}, {MISS}, to wound 4+ 4, armour 6+ 6", UP),
    "no third weapon": ("sword, axe, mace", CLUB, f"{MISS}, {MISS}", UP),
    "no second weapon with a shield": ("sword, shield, dagger", CLUB, MISS, UP),

    "parry": (CLUB, "sword", f"{HIT}, parry 5+ 5", UP),
    "parry must beat the die": (CLUB, "sword", f"{HIT}, parry 5+ 4, to wound 4+ 1", UP),
    "parry the highest": ("mace, dagger", "sword",
        f"{HIT}, to hit 4+ 5, parry 6+ 6, to wound 4+ 4, injury 2", STUNNED),
    "parry the main weapon on a tie": ("mace, dagger", "sword",
        f"{HIT}, {HIT}, parry 5+ 5, to wound 4+ 4, armour 6+ 6", UP),
    "a 6 stops any parry": (line(CLUB, A=2), "sword",
        f"{HIT}, to hit 4+ 6, to wound 4+ 1, to wound 4+ 1", UP),
    "no parry at double Strength": (line("halberd", S=5), "sword", f"{HIT}, to wound 2+ 1", UP),
    "parry just under it": (line("halberd", S=4), "sword", f"{HIT}, parry 5+ 5", UP),
    "parry a pistol": ("pistol", "sword", f"{HIT}, parry 5+ 5", UP),
    "parry with the second weapon": (CLUB, "axe, sword", f"{HIT}, parry 5+ 5", UP),
    "buckler": (CLUB, "mace, buckler", f"{HIT}, parry 5+ 1, to wound 4+ 4, injury 1", DOWN),
    "sword and buckler": (CLUB, "sword, buckler", f"{HIT}, parry 5+ 1, parry 5+ 5", UP),
    "two swords": (CLUB, "two swords", f"{HIT}, parry 5+ 1, to wound 4+ 1", UP),
    "parry with claws": (CLUB, "fighting claws", f"{HIT}, parry 5+ 1, parry 5+ 5", UP),
    "parry with blades": (CLUB, "weeping blades", f"{HIT}, parry 5+ 1, to wound 4+ 1", UP),
    "one dwarf axe": (CLUB, "dwarf axe", f"{HIT}, parry 5+ 1, to wound 4+ 1", UP),
    "dwarf axe and sword": (CLUB, "dwarf axe, sword", f"{HIT}, parry 5+ 1, parry 5+ 5", UP),
    "spear and buckler": (CLUB, line("spear, buckler", I=1), f"{HIT}, parry 5+ 5", UP),
    "no buckler with a morning star": (CLUB, "morning star, buckler", f"{HIT}, to wound 4+ 1", UP),

    "critical, one save": ("sword", "light armour", f"{CRITICAL} 2, armour 6+ 6", UP),
    "critical, two injuries": ("sword", "light armour",
        f"{CRITICAL} 2, armour 6+ 5, injury 1, injury 3", STUNNED),
    "critical, no armour": ("sword", "light armour", f"{CRITICAL} 3, injury 2, injury 1", DOWN),
    "critical 4": ("sword", line("light armour", W=2), f"{CRITICAL} 4, injury 3", STUNNED),
    "critical, +2": ("sword", line("light armour", W=2), f"{CRITICAL} 5, injury 3", OUT),
    "critical against W3": ("sword", line(W=3), f"{CRITICAL} 6", UP),
    "one critical a round": (line("sword", A=2), line(W=4),
        f"{HIT}, {CRITICAL} 1, to wound 4+ 6", UP),
    "no critical if a 6 is needed": ("sword", line(T=5), f"{HIT}, to wound 6+ 6, injury 1", DOWN),
    "too tough to wound": ("sword", line(T=7), HIT, UP),
    "larger multiple": ("sword, multiple wounds (3)", line(W=3), f"{CRITICAL} 1, injury 1", DOWN),

    "light armour": ("sword", "light armour", f"{WOUND}, armour 6+ 6", UP),
    "heavy armour": ("sword", "heavy armour", f"{WOUND}, armour 5+ 5", UP),
    "ithilmar armour": ("sword", "ithilmar armour", f"{WOUND}, armour 5+ 5", UP),
    "gromril and shield": ("sword", "gromril armour, shield", f"{WOUND}, armour 3+ 3", UP),
    "no shield with two hands": ("sword", "halberd, shield", f"{WOUND}, injury 1", DOWN),
    "Strength on a save": (line("sword", S=4), "shield", f"{HIT}, to wound 3+ 3, injury 1", DOWN),
    "ward": ("sword", "5+ ward", f"{WOUND}, ward 5+ 5", UP),
    "helmet": ("sword", "helmet", f"{WOUND}, injury 3, helmet 4+ 4", DOWN),
    "helmet fails": ("sword", "helmet", f"{WOUND}, injury 3, helmet 4+ 3", STUNNED),
    "helmet is only for stuns": ("sword", "helmet", f"{WOUND}, injury 5", OUT),
    "helmet for each stun": ("sword", "helmet",
        f"{CRITICAL} 1, injury 3, helmet 4+ 4, injury 4, helmet 4+ 1", STUNNED),
    "lucky charm": (line("sword", A=2), "lucky charm",
        f"{HIT}, {HIT}, lucky charm 4+ 4, to wound 4+ 1", UP),

    "Strike to Injure": ("sword, strike to injure", CLUB, f"{WOUND}, injury 4", OUT),
    "bonus before the mace": ("mace, strike to injure", CLUB, f"{WOUND}, injury 1", STUNNED),
    "Web of Steel": ("sword, web of steel", line(W=2), f"{CRITICAL} 4, injury 3", OUT),
    "Expert Swordsman": ("sword, axe, expert swordsman", CLUB, f"{MISS}, {MISS}, {MISS}", UP),
    "Step Aside": ("sword", "shield, step aside", f"{WOUND}, armour 6+ 1, Step Aside 5+ 5", UP),
    "Step Aside from a critical": ("sword", "step aside", f"{CRITICAL} 6, Step Aside 5+ 5", UP),
    "Mighty Blow": ("sword, mighty blow", "heavy armour", f"{HIT}, to wound 3+ 3, armour 6+ 6", UP),
    "no Mighty pistol": ("pistol, mighty blow", CLUB, f"{HIT}, to wound 3+ 2", UP),
    "Pit Fighter": ("sword, pit fighter, in ruins", CLUB, "to hit 3+ 1, to hit 3+ 1", UP),
    "Pit Fighter outdoors": ("sword, pit fighter", CLUB, MISS, UP),
    "Resilient": ("halberd", "resilient, heavy armour", f"{WOUND}, armour 6+ 6", UP),
    "Unstoppable Charge": ("sword, unstoppable charge", CLUB, "to hit 3+ 2", UP),
    "Jump Up": ("sword", "jump up", f"{WOUND}, injury 2", UP),
    "Jump Up and helmet": ("sword", "jump up, helmet", f"{WOUND}, injury 3, helmet 4+ 4", DOWN),
    "Jump Up and No Pain": ("sword", "jump up, no pain", f"{WOUND}, injury 3", DOWN),
    "Hard to Kill": ("sword", "hard to kill", f"{WOUND}, injury 5", STUNNED),
    "a Dwarf falls on a 6": ("sword", "dwarf", f"{WOUND}, injury 6", OUT),
    "Hard Head": ("mace", "hard head", f"{WOUND}, injury 2", DOWN),
    "No Pain": ("mace", "vampire", f"{WOUND}, injury 4", DOWN),
    "Perfect Killer": ("sword, perfect killer", "heavy armour", f"{WOUND}, armour 6+ 6", UP),
    "hatred": ("sword, hatred", CLUB, f"{MISS}, {MISS}", UP),
    "a Dwarf hates Orcs": ("axe, dwarf", "orc", f"{MISS}, {MISS}", UP),
    "but not men": ("axe, dwarf", CLUB, MISS, UP),
    "frenzy": (line("axe, dagger, frenzy", A=2), CLUB, ", ".join([MISS] * 5), UP),
    "frenzy drowns hatred": ("axe, frenzy, hatred", CLUB, f"{MISS}, {MISS}", UP),
}
# fmt: on


@pytest.mark.parametrize(("attacker", "defender", "dice", "stance"), CHARGES.values(), ids=CHARGES)
def test_a_charge(attacker, defender, dice, stance):
    fight = fight_of("mordheim", attacker, defender)
    after, record = then_ones(fight, *faces_in(dice), charger=0)
    assert (shown(strikes(record, 0)[0]), after.sides[1].stance) == (dice, stance)


@pytest.mark.parametrize(
    ("attacker", "dice"),
    [
        ("flail", f"{HIT}, to wound 4+ 1"),
        ("morning star", f"{HIT}, to wound 4+ 1"),
        ("halberd", f"{HIT}, to wound 3+ 1"),
        ("lance, mounted", f"{HIT}, to wound 4+ 1"),
        ("sword, pistol", MISS),
        ("sword, pistol, dagger", f"{MISS}, {MISS}"),
        ("brace of pistols", f"{HIT}, to wound 5+ 1"),
        ("steel whip", MISS),
        ("sword, hatred, expert swordsman, unstoppable charge", MISS),
    ],
)
def test_the_second_round(attacker, dice):
    fight, _ = then_ones(fight_of("mordheim", attacker, line(CLUB, I=1)), charger=0)
    _, record = then_ones(fight, *faces_in(dice), turn=1)
    assert shown(record.beats[0]) == dice


def test_the_charts():
    assert [charts.to_hit(2, foe) for foe in range(1, 7)] == [3, 4, 4, 4, 5, 5]
    assert [charts.to_wound(4, toughness) for toughness in range(1, 9)] == [2, 2, 3, 4, 5, 6, 6, 7]
