import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.wording import figure, listed, plural, read_number, shorten, signed

AS_MEANT = {
    "1,500": 1500,
    "1.500": 1500,
    "1 500": 1500,
    "1\u00a0500 Pts.": 1500,
    "1,500.5": 1500.5,
    "120pts": 120,
    "2.5": 2.5,
    "2,5": 2.5,
    ".5": 0.5,
    "½": 0.5,
    "2½": 2.5,
    "2 1/2": 2.5,
    " +3 ": 3,
    "−2": -2,
    "- 2 xp": -2,
    "12 models": 12,
    "08": 8,
}


@pytest.mark.parametrize(("typed", "meant"), AS_MEANT.items())
def test_a_number_is_read_as_meant(typed, meant):
    assert read_number(typed) == meant


@pytest.mark.parametrize(
    "typed", ["", "pts", "-", "eight", "1e3", "nan", "inf", "11/2", "1,50,0", "2+3", "²", "9" * 400]
)
def test_anything_else_is_refused_in_a_short_line(typed):
    with pytest.raises(Refusal, match=r"^“.{0,30}” is not a number\.$"):
        read_number(typed)


@given(st.integers(-(10**9), 10**9))
def test_a_figure_that_a_form_shows_is_read_back(hundredths):
    assert read_number(figure(hundredths / 100)) == hundredths / 100


def test_figures():
    assert [figure(n) for n in (0, 100, 1500, 0.5, -3.5, 2.25)] == [
        *("0", "100", "1,500", "½", "−3½", "2.25")
    ]
    assert [signed(n) for n in (2, -2)] == ["+2", "−2"]
    assert [plural(1, "model"), plural(2, "model"), plural(0, "die", "dice")] == [
        *("1 model", "2 models", "0 dice")
    ]


def test_lists():
    assert [listed("abc"[:count]) for count in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert listed("ab", "or") == "a or b"


def test_shortening():
    assert [shorten("abcd", 4), shorten("abcde", 4)] == ["abcd", "abc…"]
