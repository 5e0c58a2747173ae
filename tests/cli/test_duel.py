import json
import sys

import pytest

from bot.cli import main

AXE = "WS4 S3 T3 W1 I3 A1, axe"
RIDER = "WS5 S4 T4 W2 I5 A3, on Pegasus (WS3 S4 T4 W3 I4 A2)"


@pytest.fixture
def duel(monkeypatch, capsys):
    def duel(*arguments):
        monkeypatch.setattr(sys, "argv", ["grudgekeeper", "duel", *arguments])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, *capsys.readouterr()

    return duel


@pytest.mark.parametrize(
    ("charger", "first"),
    [(["--charger", "first"], 0.5118), (["--charger", "second"], 0.4882), ([], 0.5)],
)
def test_odds_as_json(duel, charger, first):
    code, out, err = duel(AXE, AXE, "--rules", "mordheim", "--json", *charger)
    expected = {"first": first, "second": 1 - first, "neither": 0}
    assert (code, json.loads(out), err) == (0, pytest.approx(expected, abs=5e-5), "")


def test_odds_in_words(duel):
    assert duel(f"Tom: {AXE}", AXE, "--rules", "whfb8")[1].splitlines() == [
        "Warhammer 8th. Nobody charges.",
        "Tom wins 42.86%",
        "Second wins 42.86%",
        "Neither wins 14.29%",
        "It lasts 2.3 rounds on average.",
    ]


def test_unknown_equipment_is_named_and_leaves_the_json_clean(duel):
    arguments = AXE, f"{AXE}, frostfang", "--rules", "whfb6"
    warning = "Second: Not known, so left out: frostfang.\n"
    assert duel(*arguments)[1].startswith(warning)
    _, out, err = duel(*arguments, "--json")
    assert (json.loads(out)["first"], err) == (pytest.approx(0.5), warning)


def test_attacking_the_mount_first_changes_the_odds(duel):
    def first(*more):
        return json.loads(duel(RIDER, RIDER, "--rules", "whfb7", "--json", *more)[1])["first"]

    assert first("--mount-first", "first") < 0.49 < 0.51 < first("--mount-first", "second")
    assert first("--mount-first", "both") == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([AXE, AXE], "--rules"),
        ([AXE, AXE, "--rules", "whfb9"], "--rules"),
        ([AXE, AXE, "--rules", "whfb6", "--charger", "both"], "--charger"),
        ([AXE, AXE, "--rules", "whfb6", "--mount-first", "nobody"], "--mount-first"),
        (["an\naxe", AXE, "--rules", "whfb6"], "has no WS"),
        ([AXE, "WS4 S3 T3 W999 I3 A1", "--rules", "mordheim", "--json"], "from 1 to 10"),
    ],
)
def test_a_refusal_is_one_line(duel, arguments, cause):
    message, out, _ = duel(*arguments)
    assert cause in message and "\n" not in message and not out
