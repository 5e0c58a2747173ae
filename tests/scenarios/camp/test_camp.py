import pytest

from bot.errors import Refusal
from bot.scenarios.base import Corrected
from bot.scenarios.camp.rules import HoldCamp
from bot.scenarios.camp.scenario import AttackTheCamp
from tests.support.battles import (
    ANNA,
    BORIS,
    MORE,
    army,
    camp,
    confirmed,
    field,
    mustered,
    options,
    totals,
    unit,
)

HOLD = "In their camp"
IMMUNE = {"rules": ("Immune to Psychology",)}


def spears_take(test, *dice, facts=None, **answers):
    table = camp(army(unit("Spears", **facts or {})))
    return table.tap(ANNA, MORE, test, "Spears", dice=dice, **answers)


@pytest.mark.parametrize(
    ("choice", "told"),
    [
        ("Pick the side", "Anna picks the side. Boris deploys first."),
        ("Deploy first", "Boris picks the side. Anna deploys first."),
    ],
)
def test_the_winner_takes_the_side_or_the_first_drop_and_the_loser_the_other(choice, told):
    assert mustered(AttackTheCamp(), army(unit("Spears")), army()).tap(ANNA, choice) == told


def test_the_set_up_describes_the_camps():
    table = mustered(AttackTheCamp())
    table.tap(ANNA, "Deploy first")
    for rule in (
        "three markers: two on the back edge, exactly 12″ apart",
        "one midway between them, 6″ in",
        "blocks no line of sight",
        "Nothing is raised inside one",
        "ambushers and tunnellers may arrive in the enemy's",
    ):
        assert rule in table.board()


def test_whoever_finished_deploying_first_has_plus_one_for_the_first_turn():
    table = mustered(AttackTheCamp(), army(unit("Spears")), army())
    table.tap(ANNA, "Deploy first")
    assert options(table, ANNA, "Ready")[0] == "Boris finished first"
    told = table.tap(ANNA, "Ready", "Boris", dice=(4, 3, 2, 2))
    assert told == (
        "First turn: Anna 4, Boris 3 + 1; again, Anna 2, Boris 2 + 1. Boris begins.\nTurn 1: Boris."
    )


def test_a_failed_loot_test_forces_a_charge():
    assert spears_take("Loot test", 3, 4).endswith("7, passed. It acts as it likes.")
    assert spears_take("Loot test", 4, 4).endswith(
        "8, failed. It must charge a unit in the camp, or the camp itself if that is empty."
    )


def test_a_unit_immune_to_psychology_takes_no_loot_test():
    assert spears_take("Loot test", facts=IMMUNE) == (
        "No loot test for Anna's Spears: it is immune to psychology. It may not charge an empty "
        "camp. It may walk in, and the camp blocks its march."
    )


@pytest.mark.parametrize("facts", [{}, IMMUNE])
def test_every_unit_must_pass_a_test_to_leave_the_enemy_camp(facts):
    assert spears_take("Test to leave", 3, 4, facts=facts).endswith("It may leave.")
    assert spears_take("Test to leave", 4, 4, facts=facts).endswith("stays in the camp this turn.")


def test_a_fleeing_unit_leaves_without_a_test():
    table = camp(army(unit("Spears")))
    table.tap(ANNA, MORE, "Mark one", "Anna's Spears", "Fleeing")
    assert table.tap(ANNA, MORE, "Test to leave", "Spears").endswith("it is fleeing, and runs on.")


def test_its_own_camp_adds_one_to_a_units_combat_result():
    told = spears_take("Break test", 3, 3, lost_by=2, modifiers="in camp")
    assert told.startswith("With +1 for its own camp, Anna's Spears loses the combat by 1.")
    assert told.endswith("needing 6: 3 + 3 = 6, passed. It holds.")


def test_a_unit_immune_to_psychology_gains_nothing_from_its_camp():
    assert "needing 5" in spears_take(
        "Break test", 3, 3, facts=IMMUNE, lost_by=2, modifiers="in camp"
    )


@pytest.mark.parametrize(
    ("lost_by", "now", "traits", "dice", "told"),
    [
        (1, ["in_camp"], [], (), "draws the combat. Nobody takes a Break test."),
        (0, ["in_camp"], [], (), "wins the combat by 1. The enemy takes the Break test."),
        (0, ["enemy_in_camp"], [], (3, 3), "needing 6"),
        (1, ["in_camp"], ["musician"], (), "+1 for its musician, Anna's Spears wins"),
        (1, ["in_camp", "enemy_musician"], [], (3, 3), "loses the combat by 1"),
        (1, ["in_camp", "enemy_musician"], ["musician"], (), "draws the combat"),
        (2, ["in_camp"], ["musician"], (3, 3), "loses the combat by 1"),
    ],
)
def test_the_camp_can_turn_a_combat_and_a_lone_musician_wins_a_draw(
    lost_by, now, traits, dice, told
):
    assert told in spears_take("Break test", *dice, lost_by=lost_by, modifiers=[*now, *traits])


def test_its_own_camp_adds_one_to_rally():
    told = spears_take("Rally test", 4, 4, modifiers="near camp")
    assert told.endswith("Ld 7, +1 for its camp, needing 8: 4 + 4 = 8, passed. It rallies.")
    situations = field(camp().find(ANNA, MORE, "Rally test", "One of Anna's"), "modifiers").options
    assert situations["near_camp"] == "In or within 3″ of its own camp"


def test_two_units_hold_the_camp_in_turns_3_and_4_and_die_in_turn_6():
    table = camp(army(unit("Spears", points=10), unit("Archers", points=20)))
    for turn in range(1, 7):
        table.tap(ANNA, HOLD if turn in (3, 4) else "End turn")
        table.tap(BORIS, "End turn")
    table.tap(BORIS, "Anna's losses", destroyed=["1", "2"])
    assert "Anna: 200 points\n• Enemy camp, turns 3 and 4: 200\nBoris: 30 points" in confirmed(
        table
    )


def test_the_camp_is_asked_of_the_active_player_with_its_conditions():
    table = camp()
    assert "unit of strength 5+ in it, neither engaged nor fleeing" in table.board()
    assert table.labels(BORIS) == ["Tests and losses…"]
    with pytest.raises(Refusal, match="not your turn"):
        table.do(BORIS, HoldCamp())
    assert table.tap(ANNA, HOLD) == "Anna holds the enemy camp in turn 1: +100.\nTurn 1: Boris."


@pytest.mark.parametrize("seat", [ANNA, BORIS])
def test_the_camp_scores_once_a_turn(seat):
    table = camp()
    if seat == BORIS:
        table.tap(ANNA, "End turn")
    table.tap(seat, HOLD)
    with pytest.raises(Refusal, match=r"for turn 1\. It scores once a turn"):
        table.do(seat, HoldCamp())


def test_turning_the_counter_back_does_not_score_a_turn_twice():
    table = camp()
    table.tap(ANNA, HOLD)
    table.tap(BORIS, "End turn")
    table.happen(Corrected(fact="turn", old=2, new=1))
    assert table.labels(ANNA) == ["End turn", "Tests and losses…"]


def test_a_forgotten_turn_in_the_camp_can_be_added_for_turns_that_have_ended():
    table = camp()
    for seat in (ANNA, BORIS, ANNA):
        table.tap(seat, "End turn")
    form = table.find(BORIS, MORE, "Turns in the enemy camp")
    assert [list(each.options) for each in form.fields] == [["1", "2"], ["1"]]
    table.tap(BORIS, MORE, "Turns in the enemy camp", held0=["2"])
    assert totals(table) == [100, 0]
