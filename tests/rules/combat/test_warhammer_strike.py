"""Each weapon, save and rule of one model's attacks, edition by edition."""

import pytest

from tests.support.duels import faces_in, fight_of, line, shown, strikes, then_ones

HIT = "to hit 4+ 4"
MISS = "to hit 4+ 1"
WOUND = f"{HIT}, to wound 4+ 4"
SIX = f"{HIT}, to wound 4+ 6"
STEED = "on Horse (WS3 S3 I1 A1)"
MONSTER = "on Griffon (WS5 S5 T5 W4 I1 A1)"


def foe(kit="", **stats):
    return line(kit, **{"W": 3, "I": 2} | stats)


# The editions, the attacker, the defender's kit, every die of the strike, and the wounds lost.
# fmt: off
CHARGES = {
    "hand weapon": ("678", "", "", WOUND, 1),
    "a sword is a hand weapon": ("678", "mace", "sword", WOUND, 1),
    "two hand weapons": ("678", "two hand weapons", "", f"{MISS}, {MISS}", 0),
    "only on foot": ("678", f"two hand weapons, {STEED}", "", MISS, 0),
    "great weapon": ("67", "great weapon", "plate armour", f"{HIT}, to wound 2+ 2, armour 6+ 6", 0),
    "great weapon, mounted": ("6", "great weapon, mounted", "", f"{HIT}, to wound 2+ 2", 1),
    "great weapon, mounted in 7th": ("7", "great weapon, mounted", "", f"{HIT}, to wound 3+ 2", 0),
    "great weapon in 8th": ("8", "great weapon, mounted, asf", "", f"{HIT}, to wound 2+ 2", 1),
    "flail": ("678", "flail", "", f"{HIT}, to wound 2+ 2", 1),
    "morning star": ("678", "morning star", "", f"{HIT}, to wound 3+ 3", 1),
    "halberd": ("678", "halberd", "", f"{HIT}, to wound 3+ 3", 1),
    "spear on foot": ("678", "spear", "", WOUND, 1),
    "spear, mounted": ("678", "spear, mounted", "", f"{HIT}, to wound 3+ 3", 1),
    "lance": ("678", f"lance, {STEED}", "", f"{HIT}, to wound 2+ 2", 1),
    "lance on foot": ("678", "lance", "", WOUND, 1),
    "too tough": ("67", "", foe(T=7), HIT, 0),
    "a 6 always wounds": ("8", "", foe(T=10), f"{HIT}, to wound 6+ 6", 1),
    "outclassed": ("678", "", foe(WS=9), "to hit 5+ 4", 0),

    "light armour": ("678", "", "light armour", f"{WOUND}, armour 6+ 6", 0),
    "heavy armour": ("678", "", "heavy armour", f"{WOUND}, armour 5+ 4", 1),
    "Chaos armour": ("678", "", "chaos armour", f"{WOUND}, armour 4+ 4", 0),
    "scaly skin": ("678", "", "5+ scaly skin, light armour", f"{WOUND}, armour 4+ 4", 0),
    "shield": ("678", "", "spear, shield", f"{WOUND}, armour 6+ 6", 0),
    "no shield with two hands": ("678", "", "halberd, shield", WOUND, 1),
    "hand weapon and shield": ("67", "", "shield", f"{WOUND}, armour 5+ 5", 0),
    "parry save": ("8", "", "shield", f"{WOUND}, armour 6+ 1, ward 6+ 6", 0),
    "no frenzied parry": ("8", "", "shield, frenzy", f"{WOUND}, armour 6+ 1", 1),
    "no parry with a magic weapon": ("678", "", "magic sword, shield", f"{WOUND}, armour 6+ 1", 1),
    "knight": ("678", "", f"heavy armour, shield, barding, {STEED}", f"{WOUND}, armour 2+ 1", 1),
    "a 1 always fails": ("678", "", "1+ armour", f"{WOUND}, armour 2+ 1", 1),
    "better than 1+": ("67", line(S=6), "0+ armour", f"{HIT}, to wound 2+ 2, armour 3+ 3", 0),
    "capped at 1+": ("8", line(S=6), "0+ armour", f"{HIT}, to wound 2+ 2, armour 4+ 3", 1),
    "a monster is no armour": ("67", "", MONSTER, WOUND, 1),
    "a monster is armour": ("8", "", MONSTER, f"{WOUND}, armour 6+ 6", 0),
    "armour piercing": ("678", "armour piercing", "heavy armour", f"{WOUND}, armour 6+ 6", 0),
    "ignores armour": ("678", "ignores armour", "1+ armour, 5+ ward", f"{WOUND}, ward 5+ 4", 1),
    "re-rolled armour": ("678", "", "light armour, re-roll armour saves",
        f"{WOUND}, armour 6+ 1, armour 6+ 6", 0),
    "the best ward": ("678", line(S=9), "6+ ward, 4+ ward", f"{HIT}, to wound 2+ 2, ward 4+ 4", 0),

    "regeneration waits": ("6", "", "regeneration", WOUND, 1),
    "regeneration after ward": ("7", "", "regeneration, 5+ ward",
        f"{WOUND}, ward 5+ 1, regeneration 4+ 4", 0),
    "regeneration for ward": ("8", "", "regeneration, 5+ ward", f"{WOUND}, regeneration 4+ 3", 1),
    "ward for regeneration": ("8", "", "regeneration, 3+ ward", f"{WOUND}, ward 3+ 2", 1),
    "fire": ("78", "flaming", "regeneration, 5+ ward", f"{WOUND}, ward 5+ 1", 1),

    "killing blow": ("678", "killing blow", "1+ armour, regeneration", SIX, 3),
    "killing blow, warded": ("678", "killing blow", "5+ ward", f"{SIX}, ward 5+ 5", 0),
    "killing blow needs a 6": ("678", "killing blow", "", f"{HIT}, to wound 4+ 5", 1),
    "killing blow on a rider": ("678", "killing blow", MONSTER, SIX, 3),
    "no killing blow on an ogre": ("678", "killing blow", "large", SIX, 1),
    "poison": ("678", "poison", foe("light armour", T=10), "to hit 4+ 6, armour 6+ 1", 1),
    "poison is no killing blow": ("678", "poison, killing blow", "", "to hit 4+ 6", 1),
    "no poison on a 7": ("678", "poison, -3 to hit", "", "to hit 6+ 6, to wound 4+ 1", 0),
    "hatred": ("678", "hatred", "", f"{MISS}, {WOUND}", 1),
    "one re-roll only": ("678", "hatred, re-roll misses", "", f"{MISS}, {MISS}", 0),
    "re-roll wounds": ("678", "re-roll wounds", "", f"{HIT}, to wound 4+ 1, to wound 4+ 4", 1),
    "frenzy": ("678", line("frenzy", A=2), "", f"{MISS}, {MISS}, {MISS}", 0),
    "multiple wounds": ("678", "multiple wounds (D3)", "light armour",
        f"{WOUND}, armour 6+ 1, multiple wounds 4", 2),
    "the excess is lost": ("67", "multiple wounds (D6)", MONSTER, f"{WOUND}, multiple wounds 6", 3),
    "strikes first": ("67", "always strikes first", "", MISS, 0),
    "strikes first and re-rolls": ("8", line("asf", I=2), "", f"{MISS}, {MISS}", 0),
    "but not if slower": ("8", line("asf", I=1), "", MISS, 0),
    "nor against his like": ("8", "asf", "asf", MISS, 0),
    "ethereal": ("678", "poison", "ethereal", "to hit 4+ 6", 0),
    "magic against the ethereal": ("678", "magic weapon", "ethereal", WOUND, 1),

    "effects": ("678", "+2 S, +1 A, +1 WS", "", "to hit 3+ 1, to hit 3+ 3, to wound 2+ 2", 1),
    "modifiers": ("678", "+1 to wound", "-1 to be hit", "to hit 5+ 5, to wound 3+ 3", 1),
    "Bear's Anger": ("6", "halberd, bear's anger", "",
        f"{MISS}, {MISS}, {MISS}, {HIT}, to wound 2+ 2", 1),
    "no mounted bear": ("6", "mounted, bear's anger", "", WOUND, 1),
    "Pha's Illumination": ("6", line("pha's illumination", A=5, S=1), "",
        f"{MISS}, {MISS}, {HIT}, to wound 2+ 2", 1),
    "it repels magic weapons": ("6", "magic weapon (+2 S)", "pha's illumination", WOUND, 1),
}
# fmt: on


@pytest.mark.parametrize(
    ("edition", "attacker", "defender", "dice", "lost"),
    [
        pytest.param(edition, *case, id=f"{name} ({edition})")
        for name, (editions, *case) in CHARGES.items()
        for edition in editions
    ],
)
def test_a_charge(edition, attacker, defender, dice, lost):
    defender = defender if defender.startswith("WS") else foe(defender)
    fight = fight_of(f"whfb{edition}", attacker, defender)
    after, record = then_ones(fight, *faces_in(dice), charger=0)
    assert (shown(strikes(record, 0)[0]), 3 - after.sides[1].wounds) == (dice, lost)
    assert after.sides[1].mount_wounds == fight.sides[1].mount_wounds


@pytest.mark.parametrize("rules", ["whfb6", "whfb7", "whfb8"])
@pytest.mark.parametrize(
    ("attacker", "first", "second"),
    [("flail", 2, 4), ("morning star", 3, 4), ("halberd", 3, 3), ("lance, mounted", 4, 4)],
)
def test_strength_round_by_round_when_nobody_charges(rules, attacker, first, second):
    fight = fight_of(rules, attacker, foe())
    for needs in (first, second):
        fight, record = then_ones(fight, 4)
        assert shown(record.beats[0]) == f"{HIT}, to wound {needs}+ 1"


def test_hatred_lasts_a_round_and_frenzy_the_whole_fight():
    fight = fight_of("whfb7", "hatred, frenzy", foe()).after_table_round()
    assert shown(then_ones(fight)[1].beats[0]) == f"{MISS}, {MISS}"
