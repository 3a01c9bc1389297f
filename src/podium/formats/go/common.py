"""What the readers and writers of both tournament formats share."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from podium.errors import InputError, PodiumError, quoted
from podium.formats.source import Upload
from podium.history.names import name_key
from podium.tournaments.errors import listed
from podium.tournaments.event import Entrant, Event, Game, Round
from podium.tournaments.grades import tidy_grade
from podium.tournaments.rules import Rules, changed_rules

MAX_BYTES = 30_000_000  # the largest congresses take a fiftieth of this
NO_FIRST_NAME = "_"  # neither format can do without one


class Imported(NamedTuple):
    event: Event
    remarks: list[str]
    rows: Mapping[int, int] | None = None  # each entrant's line in the file, by number


class Exported(NamedTuple):
    data: bytes
    remarks: list[str]


def text_of(file: Upload, encoding: str | None) -> str:
    """The EGD's files are in Latin-9 where they are not in a Unicode encoding."""
    data, detected = file.utf8(encoding)
    return file.data.decode("iso8859-15") if detected and not detected.startswith("utf") else data.decode()


@contextmanager
def located(source: str, row: int | None = None, about: str = "") -> Iterator[None]:
    """Add the file and the row to an error from code that knows neither."""
    try:
        yield
    except PodiumError as error:
        if error.source:
            raise
        cause = f"{about}: {error.cause}" if about else error.cause
        kind = type(error) if isinstance(error, InputError) else InputError
        raise kind(cause, error.cure, source=source, row=row) from None


def lenient_grade(text: str) -> str | None:
    """Go programs take a bare number for a kyu grade, and 35k for 30k."""
    kyu = re.fullmatch(r"([0-9]{1,2})(?:k|kyu)?", text.strip().lower())
    return tidy_grade(f"{min(int(kyu[1]), 30)}k" if kyu else text)


def unless_placeholder(text: str) -> str:
    """Blank for the XX, xxxx, 0 or --- that stands where a country, a club or a PIN is unknown."""
    return "" if re.fullmatch(r"(?i)xx+|0+|[-_?.]+|nocb", text.strip()) else text


def with_readable(rules: Rules, given: Mapping[str, object], remarks: list[str]) -> Rules:
    """Take the details of an event that make sense. A garbled date is no reason to refuse its games."""
    for name, value in given.items():
        try:
            rules = changed_rules(rules, {name: value})
        except PodiumError:
            remarks.append(f"Left out the {name} {quoted(value)}, which cannot be used.")
    return rules


def told_apart(entrants: Sequence[Entrant], remarks: list[str]) -> tuple[Entrant, ...]:
    """A file's rows are different people, even where they share a PIN or a name."""
    pins = Counter(entrant.pin for entrant in entrants)
    if shared := [entrant.name for entrant in entrants if entrant.pin and pins[entrant.pin] > 1]:
        remarks.append(f"Left out the PINs that several players share: {listed(shared)}.")
    entrants = [replace(entrant, pin="") if pins[entrant.pin] > 1 else entrant for entrant in entrants]
    names = Counter(name_key(entrant.name) for entrant in entrants)
    return tuple(
        replace(e, name=f"{e.name} ({e.pin or e.number})") if names[name_key(e.name)] > 1 else e
        for e in entrants
    )


def with_rounds(event: Event, games: Mapping[int, Sequence[Game]]) -> Event:
    """Put in each round's games. A last round that leaves many waiting was only begun, by hand."""
    rounds = (Round(draft=False).with_games(games.get(at, ())) for at in range(1, max(games, default=0) + 1))
    event = replace(event, rounds=tuple(rounds))
    while number := event.paired:
        last, waiting = event.round(number), len(event.waiting(number))
        if last.games and waiting <= (
            len(last.game_of) if any(game.has_result for game in last.games) else 1
        ):
            break
        if any(game.has_result for one in event.rounds[number:] for game in one.games):
            break
        event = event.with_round(number, Round().with_games(replace(game, fixed=True) for game in last.games))
    return event


def name_parts(entrant: Entrant) -> tuple[str, str]:
    """The surname and the first name. Where nobody said which is which, the surname is the last word."""
    if entrant.surname:
        return entrant.surname, entrant.first_name or NO_FIRST_NAME
    first_name, _, surname = entrant.name.rpartition(" ")
    return surname, first_name or NO_FIRST_NAME


def naming_remarks(entrants: Sequence[Entrant]) -> list[str]:
    guessed = [entrant.name for entrant in entrants if not entrant.surname and " " in entrant.name]
    remark = (
        f"Took the last word for the surname of: {listed(guessed)}. Their surname and first name can be set."
    )
    return [remark] * bool(guessed)
