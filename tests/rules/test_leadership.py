from bot.rules.leadership import leadership_test
from tests.support.dice import FixedDice


def rolled(leadership, *faces, **options):
    dice = FixedDice(*faces)
    test = leadership_test(dice, leadership, why="Test", **options)
    assert not dice.left
    return str(test)


def test_a_total_up_to_the_leadership_passes():
    assert rolled(8, 4, 4) == "4 + 4 = 8, passed"
    assert rolled(8, 5, 4) == "5 + 4 = 9, failed"


def test_a_modifier_counts_but_never_past_10():
    assert rolled(8, 4, 3, modifier=-2) == "4 + 3 = 7, failed"
    assert rolled(10, 6, 5, modifier=1) == "6 + 5 = 11, failed"


def test_only_a_failure_is_rolled_again_and_only_once():
    assert rolled(7, 1, 1, reroll=True) == "1 + 1 = 2, passed"
    assert rolled(7, 6, 6, 5, 5, reroll=True) == "6 + 6 = 12, re-rolled 5 + 5 = 10, failed"


def test_cold_blooded_drops_the_highest_of_three():
    assert rolled(5, 6, 2, 3, cold_blooded=True) == "2 + 3 = 5 (dropped 6), passed"
