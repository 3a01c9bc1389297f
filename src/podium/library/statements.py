"""Make a statement of prizes from any results, and check one."""

import itertools
import os
from collections.abc import Iterable
from datetime import UTC, datetime
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any

from podium.errors import InputError, quoted
from podium.formats.read import READ_OPTIONS, Source, Upload, read_any, read_sheet
from podium.formats.source import fetch
from podium.formats.statement_files import RESULTS, STATEMENT, StatementFiles, read_races, read_statement
from podium.history.history import History
from podium.history.names import name_key
from podium.league.values import guess
from podium.library.prizes import take_prizes
from podium.library.results import take
from podium.prizes import verification
from podium.prizes.races import Races
from podium.prizes.registry import PRESCRIBED_MODEL
from podium.prizes.statement import Statement, Terms, draw_up
from podium.prizes.verification import Verdict
from podium.ratings.registry import find_model
from podium.store.location import is_league

if TYPE_CHECKING:
    from podium.league.league import League

_NOT_AS_PUBLISHED = (
    f"These are not the published {RESULTS}, so races were numbered from 1 and every bot taken as version 1."
)


def make_statement(
    source: Source,
    pool: int | float | str | Decimal,
    *,
    name: str = "Contest",
    withdrawn: str | Iterable[str] = (),
    model: str | None = None,
    **options: Any,
) -> StatementFiles:
    """Pay a pool by the places in a file or a frame, as a statement that anyone can verify.

    The races of `withdrawn` teams count, and they are not paid. Further keywords are the rule, its settings,
    the model's and the reading options, as for `podium.split`.
    """
    if is_league(source):
        raise InputError(
            "A league's statements come from its contests.", "Start one that counts all matches."
        )
    prizes, reading = take_prizes(pool, options), take(options, READ_OPTIONS)
    terms = Terms.of(find_model(model or PRESCRIBED_MODEL, options), prizes)
    history = read_any(source, reading)
    names = dict(enumerate(history.roster.names, 1))
    numbers = {name_key(player): number for number, player in names.items()}
    unpaid = set()
    for team in [withdrawn] if isinstance(withdrawn, str) else withdrawn:
        if name_key(team) not in numbers:
            raise InputError(
                f"{quoted(team)} is not in the results.", guess(team, names.values(), "Check the name.")
            )
        unpaid.add(numbers[name_key(team)])
    races = Races.from_history(history, list(names))
    statement = draw_up(name, races, names, terms, unpaid, datetime.now(UTC))
    # Other models also use what the published results leave out.
    plain = (
        []
        if terms.model == PRESCRIBED_MODEL
        else ["A statement rates places alone, without dates or scores."]
    )
    return StatementFiles(statement, races.with_names(names), (*history.remarks, *plain))


def verify(
    statement: Statement | Upload | str | os.PathLike[str], results: Source = None, **reading: Any
) -> Verdict:
    """Recompute a statement. The verdict is true if all agrees.

    `results` are those that were published with it, which by default lie beside it; or those that
    `make_statement` was given, with the same reading options; or the contest's league.
    `statement` may be the folder that holds both files.
    """
    if isinstance(statement, str | os.PathLike):
        statement = Path(statement, STATEMENT) if Path(statement).is_dir() else statement
        results = Path(statement).parent / RESULTS if results is None else results
    stated = statement if isinstance(statement, Statement) else read_statement(statement)
    if results is None:
        raise InputError("A statement is checked against its results.", "Give them as well.")
    if is_league(results):
        return _against_league(stated, results)
    results = fetch(os.fspath(results)) if isinstance(results, str | os.PathLike) else results  # for a pipe
    published = None if reading or isinstance(results, History) else read_races(read_sheet(results))
    if published:
        return verification.verify(stated, *published)
    races, names = _as_numbered_in(stated, read_any(results, reading))
    note = [] if races.digest == stated.outcome.digest else [_NOT_AS_PUBLISHED]
    return Verdict(stated, verification.verify(stated, races, names).differences + note)


def _as_numbered_in(statement: Statement, history: History) -> tuple[Races, dict[int, str]]:
    """Any results as races among the statement's entrants. Other players get numbers of their own."""
    known = {name_key(name): entrant for entrant, name in statement.names.items()}
    spare = itertools.filterfalse(statement.names.__contains__, itertools.count(1))
    numbers = [
        known[key] if (key := name_key(name)) in known else next(spare) for name in history.roster.names
    ]
    return Races.from_history(history, numbers), dict(zip(numbers, history.roster.names, strict=True))


def _against_league(statement: Statement, league: "League | str") -> Verdict:
    from podium.league.contests.contest import Contest
    from podium.league.league import League

    if isinstance(league, League):
        return Contest(league, statement.contest).verify(statement)
    with League(league) as opened:
        return _against_league(statement, opened)
