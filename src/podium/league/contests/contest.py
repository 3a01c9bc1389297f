"""A contest in a league: the one object that programs use."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, Self, TypeVar

from podium.contests.luck import Luck
from podium.errors import quoted
from podium.formats.statement_files import StatementFiles
from podium.league.contests import closing, entries, recording, scheduling, standings, state, terms, today
from podium.league.contests.state import Loaded
from podium.league.errors import ConflictError
from podium.league.transaction import Transaction
from podium.prizes.statement import Terms
from podium.store import contests as stored

if TYPE_CHECKING:
    from podium.league.league import League

_P = ParamSpec("_P")
_T = TypeVar("_T")
_UseCase = Callable[Concatenate[Transaction, Loaded, _P], _T]
_Method = Callable[Concatenate["Contest", _P], _T]


def reads(use_case: _UseCase[_P, _T]) -> _Method[_P, _T]:
    """A method that runs a use case on one snapshot."""

    def method(contest: "Contest", /, *arguments: _P.args, **keywords: _P.kwargs) -> _T:
        return contest.league.read(
            lambda tx: use_case(tx, state.load(tx, contest.name), *arguments, **keywords)
        )

    return functools.update_wrapper(method, use_case)


def writes(use_case: _UseCase[_P, _T]) -> _Method[_P, _T]:
    """A method that runs a use case, all or nothing."""

    def method(contest: "Contest", /, *arguments: _P.args, **keywords: _P.kwargs) -> _T:
        with contest.league.transaction() as tx:
            return use_case(tx, state.load(tx, contest.name), *arguments, **keywords)

    return functools.update_wrapper(method, use_case)


@dataclass(frozen=True)
class Summary:
    name: str
    terms: Terms
    size: int
    # Whose matches it counts, if not its own: all those of the league, or of a title or a season
    all_matches: bool
    game: str | None
    season: str | None
    closed: bool
    statements: int
    published: bool

    @classmethod
    def of(cls, contest: Loaded) -> "Summary":
        now = contest.state
        board = now.board == (None, None), *(now.board or (None, None))
        return cls(contest.name, now.terms, now.size, *board, now.closed, now.statements, now.published)

    def in_words(self) -> str:
        board = "the league" if self.all_matches else " in ".join(filter(None, (self.game, self.season)))
        counted = f" All matches of {board} count." if board else ""
        return f"Races take {self.size} teams.{counted} {self.terms.in_words()}"


def _delete(tx: Transaction, contest: Loaded) -> None:
    """Delete a contest that was made by mistake: one with neither races of its own nor a statement."""
    if contest.state.statements or (contest.state.board is None and today.reckoning(tx, contest)):
        cause = f"The contest {quoted(contest.name)} has races or a statement, which are kept for good."
        raise ConflictError(cause, "Close it instead.")
    stored.delete(tx.connection, contest.id)
    tx.log("delete", state.KIND, contest.id, after={"name": contest.name})


class Contest:
    """Holds no state: each call reads the league anew, so any number of workers can share a contest."""

    def __init__(self, league: "League", name: str) -> None:
        self.league = league
        self.name = league.read(lambda tx: state.load(tx, name)).name

    @classmethod
    def create(
        cls, league: "League", name: str, /, pool: int | float | str | Decimal, **options: Any
    ) -> Self:
        """Start a contest. By default it races three at a time, rates with `sme` and pays by `monaco`.

        The options are `size`, `model`, `rule`, `hand_out_rest`, and the settings of the model and the rule.
        It counts the event of its name or, with `game`, `season` or `all_matches=True`, a board's matches.
        """
        with league.transaction() as tx:
            terms.create(tx, name, {"pool": pool, **options})
            return cls(league, name)

    @staticmethod
    def overview(league: "League") -> list[Summary]:
        """A league's contests, newest first."""
        headings = league.read(lambda tx: stored.headings(tx.connection))
        return [Summary.of(Loaded(heading, state.parse(heading.state))) for heading in headings]

    def __repr__(self) -> str:
        return f"<Contest {self.name!r}>"

    def summary(self) -> Summary:
        """Its terms, whose matches it counts, and whether it is closed or published."""
        return Summary.of(self.league.read(lambda tx: state.load(tx, self.name)))

    configure = writes(terms.configure)
    delete = writes(_delete)

    # Entrants
    enter = writes(entries.enter)
    resubmit = writes(entries.resubmit)
    withdraw = writes(entries.withdraw)
    entrants = reads(entries.entrants)

    # Races
    next_races = writes(scheduling.next_races)
    awaited_races = reads(scheduling.awaited_races)
    count_awaited = reads(scheduling.count_awaited)
    record = writes(recording.record)
    record_all = writes(recording.record_all)

    # Prizes
    situation = reads(standings.situation)
    standings = reads(standings.standings)
    close = writes(closing.close)
    reopen = writes(closing.reopen)
    publish = writes(closing.publish)
    statement = reads(closing.statement)
    notices = reads(closing.notices)
    results = reads(closing.results)
    verify = reads(closing.verify)

    def save(self, folder: str | Path, revision: int | None = None) -> tuple[Path, Path]:
        """Write a statement and its races to `statement.json` and `results.csv`, ready to be published."""
        statement = self.statement(revision)
        return StatementFiles(statement, self.results(statement.revision)).save(folder)

    def luck(self, resamples: int | None = None, seed: int = 0) -> Luck:
        """How much of the outcome is luck. The same seed gives the same answer."""
        return reads(standings.prepare_luck)(self)(resamples, seed)

    def recent_luck(self) -> Luck:
        """`luck` for many viewers. While races come in, it is worked out for a tenth of the time at most."""
        return reads(standings.shared_luck)(self)(self.luck)
