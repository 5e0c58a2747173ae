"""JSON and YAML, read safely, and a view of their data that any shape of input leaves standing."""

import json
import re
from collections.abc import Iterator

from bot.errors import Refusal, require
from bot.wording import read_number

MAX_YAML = 500_000
MAX_DEPTH = 50
TOO_DEEP = "That file is nested too deeply to be a list."
_MAX_TEXT = 2000


class Record:
    """A mapping whose keys match in any case, and whose values are asked for by type."""

    def __init__(self, data: object) -> None:
        pairs = data.items() if isinstance(data, dict) else ()
        self._data = {str(key).casefold().replace(" ", ""): value for key, value in pairs}

    def __contains__(self, key: str) -> bool:
        return key in self._data

    def __iter__(self) -> Iterator[str]:
        return iter(self._data)

    def get(self, *keys: str) -> object:
        return next((v for key in keys if (v := self._data.get(key)) not in (None, "")), None)

    def text(self, *keys: str) -> str:
        value = self.get(*keys)
        return str(value)[:_MAX_TEXT].strip() if isinstance(value, str | int | float) else ""

    def number(self, *keys: str) -> float | None:
        value = self.get(*keys)
        if isinstance(value, int | float) and abs(value) < 1e12:
            return float(value)
        text = self.text(*keys)
        if re.fullmatch(r"-?\d{1,12}\.\d+", text):
            return float(text)
        return read_number(text) if text else None

    def whole(self, *keys: str) -> int | None:
        number = self.number(*keys)
        return None if number is None else int(number)

    def flag(self, *keys: str) -> bool:
        return self.text(*keys).casefold() in ("true", "yes", "1")

    def record(self, *keys: str) -> "Record":
        return Record(self.get(*keys))

    def records(self, *keys: str) -> list["Record"]:
        value = self.get(*keys)
        return [Record(item) for item in value] if isinstance(value, list) else []


def load_json(text: str) -> Record:
    try:
        return Record(json.loads(text))
    except json.JSONDecodeError as error:
        raise Refusal(f"That JSON is broken or cut off at line {error.lineno}.") from None
    except RecursionError:
        raise Refusal(TOO_DEEP) from None
    except ValueError:
        raise Refusal("That JSON holds a number too long to read.") from None


def load_yaml(text: str) -> Record:
    import yaml

    require(len(text) <= MAX_YAML, f"That is too large: YAML may be up to {MAX_YAML // 1000} kB.")
    # The base loader builds only strings, lists and mappings, so a warrior called No stays No.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        depth = 0
        for event in yaml.parse(text, loader):
            require(
                not isinstance(event, yaml.AliasEvent),
                "That YAML repeats itself with aliases (*name). Please write them out.",
            )
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            require(depth <= MAX_DEPTH, TOO_DEEP)
        return Record(yaml.load(text, loader))
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        hint = " Put a value that holds “: ” in quotes." * ("mapping values" in str(error.problem))
        raise Refusal(f"That YAML is broken at line {line}: {error.problem}.{hint}") from None
    except (yaml.YAMLError, UnicodeError):
        raise Refusal("That YAML holds a character that YAML does not allow.") from None
