import pytest

from bot.errors import Refusal
from tests.support.battles import (
    ANNA,
    BORIS,
    GRIFFON,
    MORE,
    SOLDIER,
    army,
    camp,
    duelling,
    field,
    hero,
    options,
    totals,
    unit,
)


def spears(edition="6th", **facts):
    return camp(army(unit("Spears", **facts)), edition=edition)


def breaks(table, *dice, **answers):
    return table.tap(ANNA, MORE, "Break test", "Spears", dice=dice, **answers)


def rallies(table, *dice, **answers):
    return table.tap(ANNA, MORE, "Rally test", "Spears", dice=dice, **answers)


def test_a_break_test_is_at_leadership_less_the_margin():
    assert breaks(spears(), 2, 3, lost_by=2) == (
        "Break test for Anna's Spears, Ld 7, −2 for the lost combat, needing 5: "
        "2 + 3 = 5, passed. It holds."
    )
    assert breaks(spears(), 3, 3, lost_by=2).endswith("failed. It breaks and flees.")


def test_champions_challenge_has_the_same_tests():
    table = duelling(hero("Corvin"), hero("Ulg"))
    table.tap(ANNA, "Report", "Anna wins")
    table.tap(BORIS, "Who goes first", "Anna")
    assert "flees" in table.tap(ANNA, MORE, "Break test", "Corvin", lost_by=1, dice=(4, 4))
    assert "rallies" in table.tap(ANNA, MORE, "Rally test", "Corvin", dice=(4, 4))


def test_a_broken_unit_is_marked_fleeing_until_it_rallies():
    table = spears()
    breaks(table, 6, 6, lost_by=1)
    assert totals(table) == [0, 100]
    assert options(table, ANNA, MORE, "Rally test")[0] == "Spears"
    assert rallies(table, 4, 4).endswith("failed. It flees on.")
    assert rallies(table, 4, 3).endswith("passed. It rallies.")
    assert totals(table) == [0, 0]


def test_a_rider_and_a_monster_flee_together():
    table = camp(army(hero("Corvin", 260, mount=GRIFFON)))
    table.tap(ANNA, MORE, "Break test", "Corvin", lost_by=1, dice=(6, 6))
    assert totals(table) == [0, 260]


def test_the_general_lends_leadership_unless_fleeing():
    table = spears()
    assert "Ld 9 (a character's)" in breaks(table, 4, 4, lost_by=1, modifiers="general")
    table.tap(ANNA, MORE, "Mark one", "Anna's Marshal", "Fleeing")
    assert (
        "general" not in field(table.find(ANNA, MORE, "Break test", "Spears"), "modifiers").options
    )


def test_the_battle_standard_re_rolls_a_failure_once():
    told = breaks(spears(), 6, 6, 5, 5, lost_by=1, modifiers="battle standard")
    assert "12, re-rolled 5 + 5 = 10, failed" in told


@pytest.mark.parametrize(
    ("lost_by", "needs"), [(1, "needing 8"), (5, "Stubborn Break test for Anna's Spears, Ld 7:")]
)
def test_stubborn_troops_use_their_own_leadership_or_a_characters_modified(lost_by, needs):
    assert needs in breaks(spears(rules=("Stubborn",)), 3, 4, lost_by=lost_by, modifiers="general")


@pytest.mark.parametrize(("edition", "result"), [("6th", "flees"), ("7th", "holds")])
def test_double_one_always_holds_only_in_seventh(edition, result):
    assert result in breaks(spears(edition), 1, 1, lost_by=9)


def test_a_feared_foe_of_higher_strength_breaks_a_unit_but_for_double_one_in_seventh():
    fear = {"lost_by": 1, "modifiers": "outnumbered by fear"}
    assert "a foe that it fears outnumbers it. It breaks" in breaks(spears(), **fear)
    assert "holds" in breaks(spears("7th"), 1, 1, **fear)
    assert "flees" in breaks(spears("7th"), 1, 2, **fear)
    assert "holds" in breaks(spears(rules=("Immune to Psychology",)), 3, 3, **fear)


def test_unbreakable_troops_take_no_test_and_the_cold_blooded_drop_a_die():
    assert "Unbreakable. It holds." in breaks(spears(rules=("Unbreakable",)), lost_by=9)
    assert "(dropped 6), passed" in breaks(spears(rules=("Cold Blooded",)), 6, 2, 3, lost_by=2)


def test_a_command_adds_to_what_the_roster_ticks_and_a_form_can_untick_it():
    table = spears(rules=("Cold Blooded",))
    assert "Stubborn" in breaks(table, 6, 2, 3, lost_by=2, modifiers="stubborn")
    assert "dropped" not in breaks(table, 2, 3, lost_by=2, modifiers=[])


def test_a_musician_adds_one_to_rally_up_to_ten():
    assert "+1 for the musician, needing 8: 4 + 4 = 8, passed" in rallies(
        spears(musician=True), 4, 4
    )
    assert "needing 10: 5 + 6 = 11, failed" in rallies(spears(musician=True), 5, 6, ld=10)


@pytest.mark.parametrize(
    ("left", "dice", "told"), [(5, (1, 1), "rallies"), (4, (), "under a quarter")]
)
def test_a_unit_under_a_quarter_of_its_models_cannot_rally(left, dice, told):
    table = spears()
    table.tap(ANNA, MORE, "Mark one", "Anna's Spears", "Models left", left=left)
    assert told in rallies(table, *dice)


def test_a_leadership_that_the_list_lacks_is_asked_once():
    table = spears(profile=SOLDIER.but(ld=None))
    with pytest.raises(Refusal, match="Its own Leadership: it needs a number"):
        rallies(table)
    rallies(table, 1, 1, ld=6)
    assert "Ld 6" in rallies(table, 1, 1)


def test_without_a_roster_either_side_tests_from_either_phone():
    table = camp()
    for player in ("Anna", "Boris"):
        told = table.tap(BORIS, MORE, "Rally test", f"One of {player}'s", ld=8, dice=(4, 4))
        assert told.startswith(f"Rally test for {player}'s unit, Ld 8")
