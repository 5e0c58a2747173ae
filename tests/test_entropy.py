import io
from collections import Counter

import pytest

from bot.entropy import EntropyDice, system_dice


@pytest.mark.parametrize("sides", [1, 3, 6, 72, 100, 255])
def test_every_face_has_as_many_bytes_as_any_other(sides):
    each = 256 // sides
    # The bytes to be thrown away come first.
    dice = EntropyDice(io.BytesIO(bytes(reversed(range(256)))).read)
    assert Counter(dice.faces(each * sides, sides)) == dict.fromkeys(range(1, sides + 1), each)


def test_a_large_die_throws_away_the_uneven_remainder():
    words = [4_294_967_000, 4_294_966_999, 2**32 - 1, 0]
    dice = EntropyDice(io.BytesIO(b"".join(word.to_bytes(4) for word in words)).read)
    assert dice.faces(2, 1000) == [1000, 1]


def test_the_systems_dice_serve_the_rules():
    rolls = system_dice.rolls(500, 2, why="test")
    assert len(rolls) == 500
    assert {face for roll in rolls for face in roll.faces} == {1, 2, 3, 4, 5, 6}
