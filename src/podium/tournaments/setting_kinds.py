"""The kinds of setting that a tournament needs beside numbers. Each reads what it shows."""

import re
from dataclasses import dataclass
from datetime import date
from typing import Any

from podium.errors import SettingError, choose_from, quoted
from podium.history.limits import MAX_NAME_LENGTH
from podium.history.names import tidy_name
from podium.settings import About
from podium.tournaments.grades import tidy_grade

_YES, _NO = ("yes", "true", "on", "1"), ("no", "false", "off", "0")


@dataclass(frozen=True)
class Text(About):
    def parse(self, name: str, given: object) -> Any:
        text = tidy_name("" if given is None else str(given))
        if len(text) > 5 * MAX_NAME_LENGTH:
            raise SettingError(
                f"The {name} is longer than {5 * MAX_NAME_LENGTH:,} characters.", "Shorten it."
            )
        if (value := self.read(text)) is None:
            cure = choose_from(text, self.choices) if self.choices else f"Give {self.allowed}."
            raise SettingError(f"{quoted(given)} is no value for {name}.", cure)
        return value

    def read(self, text: str) -> Any:
        return text

    def show(self, value: Any) -> Any:
        return value

    @property
    def allowed(self) -> str:
        return " or ".join(self.choices) or "any text"


class Word(Text):
    def read(self, text: str) -> str | None:
        return next((word for word in self.choices if _bare(word) == _bare(text)), None)


def _bare(word: str) -> str:
    return re.sub(r"[ _-]", "", word.lower())


class Flag(Text):
    allowed = "yes or no"

    def read(self, text: str) -> bool | None:
        return True if text.lower() in _YES else False if text.lower() in _NO else None

    def show(self, value: Any) -> str:
        return "yes" if value else "no"


@dataclass(frozen=True)
class Count(About):
    whole: bool = True

    def parse(self, name: str, given: object) -> int:
        return int(super().parse(name, given))


class Level(Text):
    """A strength on the Go scale. `unbounded` names a further word that is allowed."""

    def read(self, text: str) -> str | None:
        if text.lower() in ("", "none", self.unbounded):
            return text.lower() or "none"
        return text if re.fullmatch(r"-?\d{3,4}", text) else tidy_grade(text)

    @property
    def allowed(self) -> str:
        return f"a grade such as 2d, a rating such as 2150, {self.unbounded and self.unbounded + ' '}or none"


class Day(Text):
    allowed = "a day such as 2027-01-31"

    def read(self, text: str) -> str | None:
        try:
            return text and date.fromisoformat(text).isoformat()
        except ValueError:
            return None


@dataclass(frozen=True)
class Several(Text):
    """A list of values of one kind, with commas between them."""

    each: About = Text("")
    most: int = 100

    def parse(self, name: str, given: object) -> Any:
        parts = list(given) if isinstance(given, list | tuple) else re.split(r"[,;\s]+", str(given or ""))
        if len(parts) > self.most:
            raise SettingError(f"{name} takes at most {self.most} values.", "Give fewer.")
        return tuple(self.each.parse(name, part) for part in parts if part != "")

    def show(self, value: Any) -> str:
        return ",".join(str(self.each.show(part)) for part in value)

    @property
    def allowed(self) -> str:
        return f"a list with commas, each {self.each.allowed}"
