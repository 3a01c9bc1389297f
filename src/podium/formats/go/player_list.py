"""The EGD's list of all players (allworld_lp.html, or its zip), which the organiser downloads."""

import html
import io
import operator
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property, reduce
from itertools import chain, islice
from pathlib import PurePath
from typing import TypeAlias

import polars as pl

from podium.errors import quoted
from podium.formats.go.common import MAX_BYTES, lenient_grade, text_of, unless_placeholder
from podium.formats.source import Upload, fetch
from podium.tournaments.errors import TournamentError, listed
from podium.tournaments.event import Entrant, spellings
from podium.tournaments.steps.details import new_entrant

_Words: TypeAlias = frozenset[str]
_LINE = re.compile(r"^ [0-9]{8}  \S.*$", re.MULTILINE)
_PIN, _NAME, _COUNTRY, _CLUB = slice(1, 9), slice(11, 48), slice(49, 51), slice(53, 57)
_GRADE, _RATING = slice(60, 63), slice(70, 75)


class PlayerList:
    def __init__(self, source: str | PurePath | Upload) -> None:
        file = _unzipped(fetch(source))
        text = html.unescape(re.sub(r"(?i)<pre>|\r", "\n", text_of(file, None)))
        self._lines = {line[_PIN]: line for line in _LINE.findall(text)}
        if not self._lines:
            raise file.error("This is not the EGD's player list.", "Download allworld_lp.html, or its zip.")

    def __len__(self) -> int:
        return len(self._lines)

    def search(self, text: str, limit: int = 20) -> list[Entrant]:
        """The player with this PIN, or those whose name has words that begin with all of these."""
        if text.strip() in self._lines:
            return [_entrant(self._lines[text.strip()])]
        found = self._named(
            text, lambda typed, own: all(any(w.startswith(part) for w in own) for part in typed)
        )
        return list(islice(found, limit))

    def complete_all(self, entrants: Iterable[Entrant]) -> tuple[list[Entrant], list[str]]:
        """Fill in the blanks, with remarks. Someone who is given a grade may be new to the list."""
        pairs = [(entrant, self._complete(entrant)) for entrant in entrants]
        remarks = []
        if strangers := [done.name for _, done in pairs if not done.pin]:
            remarks.append(f"Not in the EGD list, and so taken as newcomers: {listed(strangers)}.")
        owners = [(given, _entrant(self._lines[given.pin])) for given, _ in pairs if given.pin and given.name]
        if doubtful := [
            f"{given.name} has that of {owner.name}"
            for given, owner in owners
            if not any(
                typed <= own or own <= typed for typed in _words(given.name) for own in _words(owner.name)
            )
        ]:
            remarks.append(f"Check these PINs, which gave the rating: {listed(doubtful, '; ')}.")
        return [done for _, done in pairs], remarks

    def _complete(self, entrant: Entrant) -> Entrant:
        if entrant.pin:
            if entrant.pin not in self._lines:
                raise TournamentError(
                    f"The EGD list has no PIN {quoted(entrant.pin)}.", "Check it, or leave it out."
                )
            found = [_entrant(self._lines[entrant.pin])]
        else:
            found = list(self._named(entrant.name, operator.eq))
            for detail in ("country", "club"):
                own = getattr(entrant, detail).casefold()
                found = [other for other in found if getattr(other, detail).casefold() == own] or found
        if len(found) == 1:
            named = ("surname", "first_name", "name") * (not entrant.surname)
            blank = (
                n for n in ("pin", "grade", "rating", "club", "country") if getattr(entrant, n) in ("", None)
            )
            return replace(entrant, **{name: getattr(found[0], name) for name in (*named, *blank)})
        if not found and entrant.grade:
            return entrant
        near = [
            f"{e.pin} for {e.name} ({e.grade}, {e.country} {e.club})"
            for e in found or self.search(entrant.name)
        ]
        cause = f"The EGD list has {len(found) or 'no'} players called {quoted(entrant.name)}."
        raise TournamentError(
            cause, f"Give a PIN: {listed(near)}." if near else "Give a grade for a newcomer."
        )

    def _named(self, name: str, fits: Callable[[_Words, _Words], bool]) -> Iterator[Entrant]:
        """Those whose words fit a spelling of the name. A search in the plain text spares most the test."""
        spelled = [typed for typed in _words(name) if typed]
        near = [self._plain_names.str.contains(max(typed, key=len), literal=True) for typed in spelled]
        lines = self._all.filter(reduce(operator.or_, near)) if near else ()
        for line in lines:
            if any(fits(typed, own) for typed in spelled for own in _words(line[_NAME])):
                yield _entrant(line)

    @cached_property
    def _all(self) -> pl.Series:
        return pl.Series(list(self._lines.values()))

    @cached_property
    def _plain_names(self) -> pl.Series:
        names = (line[_NAME] for line in self._lines.values())
        return pl.Series([n.lower() if n.isascii() else " ".join(chain(*_words(n))) for n in names])


def _words(name: str) -> list[_Words]:
    return spellings(name.replace("-", " "))


def _entrant(line: str) -> Entrant:
    surname, _, first_name = line[_NAME].strip().partition(" ")
    rating = line[_RATING].strip()
    return new_entrant(
        surname=surname.replace("_", " "),
        first_name=first_name.replace("_", " "),
        pin=line[_PIN],
        country=unless_placeholder(line[_COUNTRY]),
        club=unless_placeholder(line[_CLUB]),
        grade=lenient_grade(line[_GRADE]),
        rating=rating if re.fullmatch(r"-?[0-9]+", rating) else None,
    )


def _unzipped(file: Upload) -> Upload:
    if file.data.startswith(b"PK"):
        try:
            with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
                largest = max(archive.infolist(), key=lambda member: member.file_size)
                with archive.open(largest) as member:
                    file = Upload(file.name, member.read(MAX_BYTES + 1))
        except (zipfile.BadZipFile, zlib.error, ValueError, RuntimeError, EOFError) as error:
            raise file.error("The zip file is damaged or cut short.", "Download it again.") from error
    file.check_limit("bytes", len(file.data), MAX_BYTES, "Check that this is the EGD's player list.")
    return file
