from pathlib import Path

import pytest

from bot.errors import Refusal
from bot.settings import NAMES, Settings

CLEAN = "DISCORD_TOKEN=abc.def\nGRUDGEKEEPER_DATABASE=grün.db\nGRUDGEKEEPER_GUILD=12\n"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in NAMES:
        monkeypatch.delenv(name, raising=False)


def read(text, encoding="utf-8"):
    Path(".env").write_bytes(text.encode(encoding))
    return Settings.read()


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("=", " = ").lower(),
        CLEAN.replace("=", '="').replace("\n", '"  # why\n\n'),
        "# Mine\nOTHER=1\nexport " + CLEAN.strip(),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(text):
    assert read(text) == Settings("abc.def", Path("grün.db"), 12)


def test_the_environment_comes_first_and_the_token_is_never_shown(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "xyz")
    assert read(CLEAN).token == "xyz"
    assert "xyz" not in repr(read(CLEAN))


def test_without_a_file_there_are_defaults():
    settings = Settings.read()
    assert (settings.token, settings.guild, settings.database.name) == ("", None, "grudgekeeper.db")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A=1\n\n\nGRUDGEKEEPER_DATABASE: games.db", "Line 4 of .env is not NAME=value"),
        ("secret", "Line 1 of .env is not NAME=value"),
        ('DISCORD_TOKEN="secret', "Line 1 of .env is not NAME=value"),
        ("\nGRUDGEKEEPER_DATABSE=games.db", "Line 2 of .env names no setting"),
        ('GRUDGEKEEPER_DATABASE="C:\\new\\games.db"', "quotation marks"),
        ("GRUDGEKEEPER_DATABASE=~nobody-at-all/games.db", "unknown user"),
        ("DISCORD_TOKEN=“secret”", "curly"),
        ("DISCORD_TOKEN=Bot secret", "space"),
        ("GRUDGEKEEPER_GUILD=My club", "numeric id"),
    ],
)
def test_a_line_that_would_be_misread_is_refused_without_being_shown(text, cause):
    with pytest.raises(Refusal, match=cause) as refused:
        read(text)
    assert "secret" not in str(refused.value)


def test_another_encoding_is_refused():
    with pytest.raises(Refusal, match="UTF-8"):
        read(CLEAN, "utf-16")
