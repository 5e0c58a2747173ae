"""The base of every stored model, and the mark on text that a user wrote."""

import re
from typing import Annotated, Any, Self, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    PlainSerializer,
    SerializationInfo,
    ValidationInfo,
)

T = TypeVar("T")

ERASED = "(erased)"

# Control characters, lone surrogates, and the marks that turn the rest of a line backwards.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Frozen(BaseModel):
    # Input stays out of error texts, which reach the process log and may hold a secret.
    model_config = ConfigDict(
        frozen=True, extra="forbid", defer_build=True, hide_input_in_errors=True
    )

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


class Words(list[str]):
    """As a pydantic context, keeps `UserText` out of a dump and leaves its index instead."""


def replaced(items: tuple[T, ...], at: int, item: T) -> tuple[T, ...]:
    """One place past the end, it is added."""
    return (*items[:at], item, *items[at + 1 :])


def one_line(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def _set_aside(text: str, info: SerializationInfo) -> str | int:
    if not isinstance(info.context, Words):
        return text
    info.context.append(text)
    return len(info.context) - 1


def _put_back(value: object, info: ValidationInfo) -> object:
    if isinstance(value, int) and isinstance(info.context, Words):
        return info.context[value] if info.context else ERASED
    return one_line(value) if isinstance(value, str) else value


UserText = Annotated[str, BeforeValidator(_put_back), PlainSerializer(_set_aside)]
"""Names and free text. A game stores them beside its events, where they can be erased."""
