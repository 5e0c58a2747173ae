import pytest

from bot.errors import Refusal
from bot.rosters.model import Roster
from bot.scenarios.base import Corrected, Stage
from bot.scenarios.grudge import actions as a
from tests.support.grudge import (
    ANNA,
    BORIS,
    CAPTAIN,
    DOGS,
    OGRE,
    SERGEANT,
    SPEARS,
    in_truce,
    put_out,
    truce_broken,
    warband,
    warrior,
)


@pytest.mark.parametrize("face", range(2, 7))
def test_nothing_comes_of_a_truce_die_above_1(face):
    table = in_truce()
    assert "The truce holds" in table.tap(ANNA, "End turn", dice=[face])
    assert table.board().startswith("Boris, turn 1: only your champion")


def test_only_the_active_player_rolls_the_truce_die():
    with pytest.raises(Refusal, match="not your turn"):
        in_truce().do(BORIS, a.EndTurn())


def test_a_passed_test_keeps_the_truce():
    table = in_truce()
    table.do(ANNA, a.EndTurn(), 1)
    told = table.tap(ANNA, "Keep the truce", dice=[4, 4])
    assert "Ld 8 (Captain): 4 + 4 = 8, passed" in told
    assert table.board().startswith("Boris, turn 1: only your champion")


@pytest.mark.parametrize(("label", "dice"), [("Keep the truce", [4, 5]), ("Let the plot", [])])
def test_a_failure_or_a_refusal_starts_the_general_fight_with_the_opponents_turn(label, dice):
    table = in_truce()
    table.do(ANNA, a.EndTurn(), 1)
    assert "The truce is broken" in table.tap(ANNA, label, dice=dice)
    assert table.board().startswith("Boris, turn 1: everyone fights")
    assert table.tap(BORIS, "End turn") == "Turn 2: Anna."


def test_only_the_champions_fall_while_the_truce_holds():
    with pytest.raises(Refusal, match="only the champions"):
        put_out(in_truce(), BORIS, SPEARS)
    with pytest.raises(Refusal, match="only the champions"):
        put_out(in_truce(), BORIS, SERGEANT, by=SERGEANT)


def test_the_beaten_warband_tests_at_once_and_again_each_turn_with_no_more_truce_dice():
    table = in_truce()
    put_out(table, BORIS, SERGEANT, by=CAPTAIN)
    with pytest.raises(Refusal, match="Rout test comes first"):
        table.do(ANNA, a.EndTurn())
    for _ in range(3):
        assert "passed. Boris fights on" in table.tap(BORIS, "Rout test, Ld 8", dice=[1, 1])
        if table.state.active == BORIS:
            table.tap(BORIS, "End turn")
        table.tap(ANNA, "End turn")
    assert "Boris routs" in table.tap(BORIS, "Rout test", dice=[6, 3])
    assert table.outcome.places == {ANNA: 1, BORIS: 2}


def test_the_winners_of_the_single_combat_test_from_half_rounded_up():
    table = in_truce()
    put_out(table, BORIS, SERGEANT, by=CAPTAIN)
    table.tap(BORIS, "Rout test", dice=[1, 1])
    for lost, due in ((4, "End turn"), (1, "Rout test, Ld 8")):
        put_out(table, ANNA, *[SPEARS] * lost)
        table.tap(ANNA, "End turn")
        table.tap(BORIS, "Rout test", dice=[1, 1])
        table.tap(BORIS, "End turn")
        assert table.labels(ANNA)[0] == due


@pytest.mark.parametrize(("spears", "threshold"), [(4, 2), (5, 3), (8, 3), (9, 4)])
def test_after_a_broken_truce_both_test_from_a_quarter_rounded_up(spears, threshold):
    for lost, due in ((threshold - 1, "End turn"), (threshold, "Rout test, Ld 8")):
        table = truce_broken(warband("Wolves", spears))
        put_out(table, ANNA, *[SPEARS] * lost)
        table.tap(BORIS, "End turn")
        assert table.labels(ANNA)[0] == due


def test_a_goblin_is_half_a_casualty():
    table = truce_broken(warband("Mob", 8, Spears={"casualty_weight": 0.5}))
    put_out(table, ANNA, *[SPEARS] * 5)
    assert "Anna: 2½ of 12 out. Tests from 3." in table.board()
    put_out(table, ANNA, SPEARS)
    assert "Anna: 3 of 12 out. Tests every turn." in table.board()


@pytest.mark.parametrize("way", ["falls", "left the table"])
def test_a_champion_who_falls_or_leaves_loses_and_nobody_earns_by_it(way):
    table = in_truce()
    assert "Anna wins the single combat" in table.tap(ANNA, "A champ", f"Boris's Sergeant {way}")
    assert table.state.testing == BORIS
    assert table.state.duel_winner is None


def test_both_champions_out_at_once_simply_ends_the_truce():
    table = in_truce()
    table.tap(ANNA, "A champion", "Both")
    assert table.board().count("1 of 9 out. Tests from 3.") == 2
    assert table.tap(ANNA, "End turn") == "Turn 1: Boris."


def test_with_the_leader_out_the_best_leadership_tests_and_never_a_hired_swords():
    table = truce_broken()
    put_out(table, ANNA, CAPTAIN, SPEARS, SPEARS)
    table.tap(BORIS, "End turn")
    with pytest.raises(Refusal, match="cannot take the test"):
        table.do(ANNA, a.RoutTest(entry=OGRE))
    assert "Ld 7 (Sergeant)" in table.tap(ANNA, "Rout test", dice=[3, 4])


def test_a_stunned_leader_hands_the_test_on():
    table = truce_broken()
    put_out(table, ANNA, SPEARS, SPEARS, DOGS)
    table.tap(BORIS, "End turn")
    offered = [move.label for move in table.find(ANNA, "Leader is stunned").moves]
    assert offered == ["Ld 7: Sergeant", "Ld 6: Spears"]
    assert "failed" in table.tap(ANNA, "Leader is stunned", "Ld 7", dice=[4, 4])


def test_only_a_warband_that_is_due_a_test_may_rout_by_choice():
    table = truce_broken()
    with pytest.raises(Refusal, match="not due"):
        table.do(BORIS, a.Rout())
    put_out(table, ANNA, SPEARS, SPEARS, SPEARS)
    table.tap(BORIS, "End turn")
    assert "Anna routs by choice. Boris wins" in table.tap(ANNA, "Rout by choice")


def test_a_warband_with_nobody_left_loses():
    pair = Roster(name="Pair", entries=(warrior("Captain", leader=True), warrior("Sergeant")))
    table = truce_broken(pair)
    assert "Anna has nobody left. Boris wins" in put_out(table, ANNA, CAPTAIN, SERGEANT)
    assert table.stage is Stage.AFTERMATH


def test_nobody_is_put_out_twice():
    with pytest.raises(Refusal, match="not on the table"):
        put_out(truce_broken(), ANNA, OGRE, OGRE)


def test_a_corrected_model_count_can_let_a_warband_off_its_test():
    table = truce_broken()
    put_out(table, ANNA, SPEARS, SPEARS, SPEARS)
    table.tap(BORIS, "End turn")
    table.happen(Corrected(fact="models-0", old=9, new=13))
    assert table.labels(ANNA)[0] == "End turn"
