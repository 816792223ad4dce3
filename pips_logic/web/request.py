"""What the page sends with a call."""

import base64
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pips_logic.core.limits import Deadline
from pips_logic.core.wording import quoted
from pips_logic.errors import PuzzleError

Json = dict[str, Any]


@dataclass(frozen=True)
class Request:
    fields: Mapping[str, Any]
    deadline: Deadline

    @property
    def timeout(self) -> float | None:
        """The seconds that are left."""
        return self.deadline.remaining()

    def text(self, name: str) -> str:
        value = self.fields.get(name)
        if not isinstance(value, str):
            raise PuzzleError(f"the request needs text as its '{name}', not {quoted(value)}")
        return value

    def binary(self, name: str) -> bytes:
        encoded = self.text(name)
        try:
            return base64.b64decode(encoded, validate=True)
        except ValueError:
            raise PuzzleError(f"the request's '{name}' is not in base 64") from None

    def number(self, name: str) -> int:
        value = self.fields.get(name)
        if type(value) is not int or not 0 <= value < 2**31:
            raise PuzzleError(
                f"the request needs a whole number, 0 or more, as its '{name}', not {quoted(value)}"
            )
        return value
