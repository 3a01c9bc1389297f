"""Word a cure for the interface that its reader is using: Python, a terminal, the HTTP API or a page."""

import re
import shlex
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal

Interface = Literal["python", "terminal", "http", "page"]

_ABBREVIATION = re.compile(r"(?i)\b(egf|pin|id|sos[12]?|sosos|sodos|cuss|ext|exr)\b")
_interface: ContextVar[Interface] = ContextVar("interface", default="python")


@contextmanager
def addressing(interface: Interface) -> Iterator[None]:
    token = _interface.set(interface)
    try:
        yield
    finally:
        _interface.reset(token)


def worded(usual: str = "", **otherwise: str) -> str:
    """The usual words, or those given under the name of the current interface."""
    return otherwise.get(_interface.get(), usual)


def label(name: str) -> str:
    """The name of an option, a setting or a column, as it heads a field or a table."""
    return _ABBREVIATION.sub(lambda word: word[0].upper(), name.replace("_", " ").capitalize())


def option(name: str, value: str | int | None = None) -> str:
    """An option as the user would give it. Without a value it is a switch."""
    flag = "--" + name.replace("_", "-")
    if value is None:
        return worded(f"{name}=True", terminal=flag, http=f"{name}=true", page=f"“{label(name)}”")
    return worded(
        f"{name}={value!r}",
        terminal=f"{flag} {shlex.quote(str(value))}",
        http=f"{name}={value}",
        page=f"“{label(name)}: {value}”",
    )


def columns(headers: Mapping[str, str | None]) -> str:
    """The reading option that says which header holds what. None leaves a column out."""
    pairs = [f"{plain}={header or ''}" for plain, header in headers.items()]
    steps = [
        f"read “{header}” as {plain}" if header else f"leave out “{plain}”"
        for plain, header in headers.items()
    ]
    return worded(
        f"columns={dict(headers)!r}",
        terminal=" ".join(f"--column {shlex.quote(pair)}" for pair in pairs),
        http="&".join(f"column={pair}" for pair in pairs),
        page=f"“Columns” to {' and '.join(steps)}",
    )


def forcing(action: str) -> str:
    """The cure for a step that needs consent. A page asks for that with a button."""
    return worded(f"Use {option('force')} to {action}.", page="")
