"""Stored JSON. It carries a version, and is validated each time it is read."""

import logging
from typing import Generic, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from rules.refusal import Refusal

T = TypeVar("T")

log = logging.getLogger(__name__)


class Unreadable(Refusal):
    """A stored row is damaged."""


class _Versioned(BaseModel, Generic[T]):
    model_config = ConfigDict(extra="forbid")

    version: Literal[1]
    body: T


class Codec(Generic[T]):
    """Writes and reads one type. `complaint` is what a member is told if a row is damaged."""

    def __init__(self, shape: type[T], complaint: str) -> None:
        self.model: type[_Versioned[T]] = _Versioned[shape]  # type: ignore[valid-type]
        self._complaint = complaint

    def dump(self, value: T) -> str:
        return self.model(version=1, body=value).model_dump_json()

    def load(self, text: str | None) -> T:
        try:
            return self.model.model_validate_json(text or "").body
        except ValidationError as error:
            # The error's own text would quote what people typed.
            first = error.errors()[0]
            log.error("A stored row is damaged at %s: %s", first["loc"], first["msg"])
            raise Unreadable(self._complaint) from None
