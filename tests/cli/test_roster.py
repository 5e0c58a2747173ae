import json
import subprocess
import sys

import pytest

from tests.support.rosters import LEVY, as_xml, tree


def run(*arguments):
    command = [sys.executable, "-c", "from bot.cli import main; main()", "roster", *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def test_json_has_the_documented_keys_whatever_the_file_is_called(tmp_path):
    (file := tmp_path / "levy.pdf").write_bytes(as_xml(tree(*LEVY)))
    found = json.loads(run(file, "--json").stdout)
    assert [entry["name"] for entry in found["entries"]] == ["Edric", "Spearmen"]
    expected = {"name": "The Levy", "points": 451, "models": 21, "heroes": ["Edric"]}
    assert found.items() >= (expected | {"leader": "Edric", "bsb": None}).items()


def test_the_summary_shows_what_to_check(tmp_path):
    (file := tmp_path / "list").write_text("Mage 90 pts\nbring snacks\nTotal: 100")
    said = run(file).stdout
    for line in ("90 pts", "Leader: not marked", "says 100", "Not understood: bring snacks"):
        assert line in said


@pytest.mark.parametrize(("content", "cause"), [(b"%PDF-1.7", "PDF"), (None, "Cannot read")])
def test_a_refusal_is_one_line_on_standard_error(tmp_path, content, cause):
    if content:
        (tmp_path / "list").write_bytes(content)
    done = run(tmp_path / "list", "--json")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert cause in done.stderr
