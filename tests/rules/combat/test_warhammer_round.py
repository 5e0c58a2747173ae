"""Who strikes when and at whom, and how a fight ends."""

import pytest

from bot.errors import Refusal
from bot.rules.combat import MAX_ROUNDS_AT_ONCE, Part, fight_on
from tests.support.dice import FixedDice, seeded_dice
from tests.support.duels import fight_of, line, rolled, shown, strikes, then_ones

RIDER, MOUNT, BEASTS, CREW = Part
STEED = "on Horse (WS3 S4 I2 A1)"
GRIFFON = "on Griffon (WS5 S5 T5 W2 I2 A1)"
CHARIOT = "on Chariot (S5 T4 W4), beasts (WS3 S3 I2 A2), crew (WS3 S3 I1 A1)"


def order(record):
    return [beat.side for beat in strikes(record)]


@pytest.mark.parametrize(
    ("editions", "first", "second", "charger", "expected"),
    [
        ("678", line(I=3), line(I=4), None, [1, 0]),
        ("67", line(I=1), line(I=9), 0, [0, 1]),
        ("8", line(I=1), line(I=9), 0, [1, 0]),
        ("678", line("great weapon", I=9), line(I=1), None, [1, 0]),
        ("67", line("great weapon", I=1), line(I=9), 0, [0, 1]),
        ("8", line("great weapon", I=9), line(I=1), 0, [1, 0]),
        ("67", line("great weapon", I=3), line("great weapon", I=4), None, [1, 0]),
        ("678", line(I=9), line("asf", I=1), 0, [1, 0]),
        ("67", line("asf", I=3), line("asf", I=4), 0, [1, 0]),
        ("67", line(I=4), line("asf, great weapon", I=3), None, [1, 0]),
        ("8", line(I=4), line("asf, great weapon", I=3), None, [0, 1]),
        ("8", line(I=2), line("asf, great weapon", I=3), None, [1, 0]),
        ("678", line(STEED, I=4), line(I=3), None, [0, 1, 0]),
        ("678", line(f"great weapon, {STEED}"), line(I=1), None, [0, 1, 0]),
    ],
)
def test_the_order_of_striking(editions, first, second, charger, expected):
    for edition in editions:
        _, record = then_ones(fight_of(f"whfb{edition}", first, second), charger=charger)
        assert order(record) == expected


@pytest.mark.parametrize("rules", ["whfb6", "whfb7"])
def test_a_tie_is_rolled_off_and_the_slain_do_not_strike_back(rules):
    fight, _ = rolled(fight_of(rules, "", ""), 2, 2, 1, 6, 4, 4)
    assert (fight.over, fight.winner) == (True, 1)


@pytest.mark.parametrize(
    ("first", "second"),
    [("", ""), *((line(kit, I=1), line(kit, I=9)) for kit in ("asf", "great weapon"))],
)
def test_in_8th_equals_strike_together_and_may_both_die(first, second):
    fight, _ = rolled(fight_of("whfb8", first, second), 4, 4, 4, 4)
    assert (fight.over, fight.winner, fight.nobody_can_win) == (True, None, True)


def test_a_steed_fights_with_its_own_profile_and_leaves_with_its_rider():
    fight = fight_of("whfb6", line(I=4), line(f"halberd, hatred, {STEED}"))
    _, record = rolled(fight, 1, 1, 1, 4, 1)
    assert (record.beats[2].part, shown(record.beats[2])) == (MOUNT, "to hit 4+ 4, to wound 3+ 1")
    fight, _ = rolled(fight, 4, 4, 5)
    assert (fight.winner, fight.slain(1)) == (0, (RIDER,))


@pytest.mark.parametrize(("rules", "attacks"), [("whfb6", 1), ("whfb7", 2), ("whfb8", 1)])
def test_only_7th_lends_a_steed_its_riders_frenzy(rules, attacks):
    _, record = then_ones(fight_of(rules, line(f"frenzy, {STEED}"), line(I=1)))
    assert len(record.beats[1].dice) == attacks


def test_the_rider_is_attacked_first_and_his_monster_fights_on():
    fight = fight_of("whfb7", line(I=4, A=2, S=5), GRIFFON)
    fight, record = rolled(fight, 4, 4, 2, 2, 1)
    assert [(beat.part, beat.target) for beat in record.beats] == [(RIDER, RIDER), (MOUNT, RIDER)]
    assert (fight.over, fight.slain(1), fight.sides[1].mount_wounds) == (False, (RIDER,), 2)
    won, _ = rolled(fight, 4, 4, 4, 4)
    assert (won.winner, won.slain(1)) == (0, (RIDER, MOUNT))
    lost, _ = rolled(fight, 1, 1, 3, 2)
    assert (lost.winner, lost.slain(1)) == (1, (RIDER,))


def test_a_player_may_attack_the_monster_first_and_its_rider_fights_on_foot():
    fight = fight_of("whfb7", line("killing blow", I=4, A=2), f"lance, shield, {GRIFFON}")
    fight, record = rolled(fight, 4, 4, 6, 6, 1, mount_first=(True, False))
    assert shown(record.beats[0]) == "to hit 4+ 4, to hit 4+ 4, to wound 6+ 6, to wound 6+ 6"
    assert (fight.slain(1), record.beats[1].weapons) == ((MOUNT,), ("hand weapon",))
    assert shown(rolled(fight, 4, 1, 4, 5, 1)[1].beats[0]).endswith("armour 5+ 5")


def test_blows_that_cannot_wound_the_rider_fall_on_his_monster():
    _, record = then_ones(fight_of("whfb7", line(I=4), line(GRIFFON, T=7)))
    assert record.beats[0].target is MOUNT


def test_monstrous_cavalry_is_one_model_in_8th():
    mounted = "monstrous cavalry, on Beast (WS3 S5 T4 W3 I2 A1)"
    fight, record = then_ones(fight_of("whfb8", line("killing blow", I=4), mounted), 4, 6)
    assert shown(record.beats[0]) == "to hit 4+ 4, to wound 5+ 6, armour 6+ 1"
    assert (fight.sides[1].wounds, fight.sides[1].mount_wounds) == (2, 0)


@pytest.mark.parametrize(
    ("rules", "parts"),
    [
        ("whfb6", [RIDER, BEASTS, CREW]),
        ("whfb7", [RIDER, BEASTS]),
        ("whfb8", [RIDER, BEASTS, CREW]),
    ],
)
def test_who_fights_from_a_chariot(rules, parts):
    _, record = then_ones(fight_of(rules, CHARIOT, line(I=5)))
    assert [beat.part for beat in strikes(record, 0)] == parts


def test_impact_hits_come_first_on_a_charge():
    fight = fight_of("whfb8", "on Chariot (S5 T4 W4, scythes)", line("asf, shield", W=2))
    fight, record = rolled(fight, 1, 2, 2, charger=0)
    assert shown(record.beats[0]) == "impact hits 1, to wound 2+ 2, to wound 2+ 2"
    assert fight.winner == 0


def test_in_6th_the_slain_may_regenerate_when_the_round_ends():
    fight = fight_of("whfb6", line(I=4, A=2), line("regeneration", W=2))
    risen, record = rolled(fight, 4, 4, 4, 4, 4, 3)
    assert (order(record), risen.over, risen.sides[1].wounds) == ([0], False, 1)
    assert rolled(fight, 4, 4, 4, 4, 3, 3)[0].winner == 0
    assert rolled(risen, 1, 1, 1)[0].sides[1].wounds == 1


@pytest.mark.parametrize(("kit", "face"), [("flaming", 4), ("killing blow", 6)])
def test_in_6th_some_wounds_never_heal(kit, face):
    assert rolled(fight_of("whfb6", line(kit, I=4), "regeneration"), 4, face)[0].winner == 0


def test_a_fight_that_nobody_can_win_is_seen_without_dice():
    fight = fight_of("whfb7", line(T=7), line(T=7))
    assert (fight.nobody_can_win, fight.over, fight.winner) == (True, True, None)
    assert fight_on(fight, FixedDice()) == (fight, ())
    assert not fight_of("whfb8", line(T=7), line(T=7)).nobody_can_win


def test_a_fight_can_become_hopeless():
    fight = fight_of("whfb7", line("flail", T=7, I=4), line(T=7))
    assert not fight.nobody_can_win
    assert then_ones(fight)[0].nobody_can_win


def test_riders_may_die_in_a_fight_that_nobody_can_win():
    rider = "on Tortoise (WS1 S1 T9 W2 I1 A1)"
    fight = fight_of("whfb7", rider, rider)
    assert (fight.nobody_can_win, fight.over) == (True, False)
    fight, _ = fight_on(fight, seeded_dice(1))
    assert fight.winner is None and RIDER in fight.slain(0) + fight.slain(1)


def test_fighting_on_stops_at_the_end_or_at_its_limit():
    fight = fight_of("whfb7", line(I=4), line(W=2))
    ended, records = fight_on(fight, FixedDice(4, 4, 1, 4, 4))
    assert (ended.winner, len(records)) == (0, 2)
    paused, records = fight_on(fight, FixedDice(*[1] * 100))
    assert (paused.over, len(records)) == (False, MAX_ROUNDS_AT_ONCE)


def test_wounds_from_the_table_are_entered_within_limits():
    fight = fight_of("whfb7", "", GRIFFON)
    assert not fight.with_side(1, wounds=0).over
    assert fight.with_side(1, wounds=0, mount_wounds=0).winner == 0
    with pytest.raises(Refusal, match="from 0 to 2"):
        fight.with_side(1, mount_wounds=3)
