"""Rule tables and sample rosters, shipped in the wheel."""

import tomllib
from importlib.resources import files
from typing import TypeVar

from pydantic import BaseModel

Table = TypeVar("Table", bound=BaseModel)


def load(name: str, model: type[Table]) -> Table:
    """Read `<name>.toml` and validate it."""
    return model.model_validate(tomllib.loads(read(f"{name}.toml")))


def read(path: str) -> str:
    return files(__name__).joinpath(path).read_text(encoding="utf-8")
