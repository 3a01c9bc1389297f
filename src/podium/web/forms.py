"""Read a posted form, and show its error beside it without losing what was typed.

@router.post("/seasons")
def add_season(request: Request, visitor: Organiser, form: Submitted) -> Response:
    with form:
        visitor.league.set_season(form["name"], form["first"], form["last"])
        return redirect("/seasons", "Added the season.")
    return seasons(request, visitor)  # reached after a PodiumError: the page that holds the form
"""

import math
import re
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from fastapi import Depends, Request
from starlette.datastructures import FormData, UploadFile

from podium.errors import InputError, PodiumError
from podium.formats.source import Upload
from podium.league import values
from podium.league.errors import ConflictError
from podium.store.errors import StoreError
from podium.web.site import site_of


class Refusal(NamedTuple):
    error: PodiumError
    typed: FormData


@dataclass
class Form:
    """A posted form. As a context manager it catches a PodiumError, and keeps it for the next `page`."""

    request: Request
    data: FormData

    def __getitem__(self, name: str) -> str:
        """A field's text, trimmed; empty if it is missing."""
        return next(reversed(self.all(name)), "")

    def all(self, name: str) -> list[str]:
        return [value.strip() for value in self.data.getlist(name) if isinstance(value, str)]

    def text(self, name: str) -> str | None:
        """None if it is blank."""
        return self[name] or None

    def flag(self, name: str) -> bool:
        """Whether a box is ticked."""
        return bool(self[name])

    def number(self, name: str) -> float | None:
        return typed_number(self[name], name.replace("_", " "))

    def whole(self, name: str) -> int | None:
        """A whole number that is not negative, or None if it is blank."""
        return values.count(self.text(name), f"value for {name.replace('_', ' ')}")

    def upload(self, name: str) -> Upload:
        file = self.data.get(name)
        if not isinstance(file, UploadFile) or not file.filename:
            raise InputError("No file was chosen.", "Choose one.")
        file.file.seek(0)
        return Upload(file.filename, file.file.read())

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if not isinstance(error, PodiumError) or isinstance(error, StoreError):  # no fault of the form's
            return False
        self.request.state.refused = Refusal(site_of(self.request).without_store(error), self.data)
        return True


def typed_number(text: str, what: str) -> float | None:
    """A phone's number pad may offer only a decimal comma. In 1,250 it could be either, which is refused."""
    plain = text if re.search(r",\d{3}$", text) else text.replace(",", ".")
    return values.number(plain.replace("−", "-") or None, what, -math.inf, math.inf)


async def _submitted(request: Request) -> Form:
    return Form(request, await request.form())


Submitted = Annotated[Form, Depends(_submitted)]


class Refill:
    """Tells the macros of `ui.html` whether they are inside the refused form, and what it held."""

    def __init__(self, refusal: Refusal | None) -> None:
        self._refusal, self._shown = refusal, False
        self.inside = False

    @property
    def status(self) -> int | None:
        if self._refusal is None:
            return None
        return 409 if isinstance(self._refusal.error, ConflictError) else 422

    def concerns(self, form: str) -> bool:
        return self._refusal is not None and self._refusal.typed.get("form") == form

    def enter(self, form: str) -> str:
        """Gives the error if it belongs to this form."""
        self.inside = self.concerns(form)
        return self.error() if self.inside else ""

    def leave(self) -> str:
        self.inside = False
        return ""

    def error(self) -> str:
        """The error's message, once."""
        if self._refusal is None or self._shown:
            return ""
        self._shown = True
        return str(self._refusal.error)

    def value(self, name: str, default: object) -> object:
        found = self._refusal.typed.get(name, default) if self._refusal and self.inside else default
        return "" if found is None else found

    def chosen(self, name: str, value: object, default: bool) -> bool:
        return str(value) in self._refusal.typed.getlist(name) if self._refusal and self.inside else default
