"""Close a contest, and keep its statements as they were."""

import json
from collections import defaultdict
from datetime import UTC, datetime

import polars as pl

from podium.errors import quoted
from podium.league import clock, values
from podium.league.contests import cache, field, today
from podium.league.contests.state import Loaded, save
from podium.league.errors import NotFoundError
from podium.league.players.members import PLAYER
from podium.league.transaction import Transaction
from podium.prizes import verification
from podium.prizes.races import Races
from podium.prizes.statement import Statement, draw_up
from podium.prizes.verification import Verdict
from podium.store import contests as stored
from podium.store.contests import StatementRow


def close(tx: Transaction, contest: Loaded) -> Statement:
    """Freeze a statement, and the races that it follows from. No further race is taken."""
    if not contest.state.closed:
        now, terms, revision = field.load(tx, contest), contest.state.terms, contest.state.statements + 1
        closed_at = datetime.fromtimestamp(tx.now() // clock.SECOND, UTC)
        # It is stored without names, so that anonymising has nothing to erase here.
        made = draw_up(contest.name, now.races, defaultdict(str), terms, now.withdrawn, closed_at, revision)
        nameless = json.dumps(made.model_dump(mode="json") | {"withdrawn": made.unpaid})
        said = {"statement": revision, "digest": made.outcome.digest}
        contest = save(tx, contest, "close", said, closed=True, statements=revision)
        row = StatementRow(contest.id, revision, tx.head.last_entry, nameless)
        stored.add_statement(tx.connection, row, now.races.text)
    return statement(tx, contest)


def reopen(tx: Transaction, contest: Loaded) -> None:
    """Take races again. The statement stays, and says that the contest was reopened."""
    save(tx, contest, "reopen", {}, closed=False)


def publish(tx: Transaction, contest: Loaded, published: bool = True) -> None:
    """Let anyone see the contest's statements and their results on the site, even in a private league."""
    if values.flag(published, "published"):
        _row(tx, contest, None)
    save(tx, contest, "publish" if published else "unpublish", {}, published=bool(published))


def statement(tx: Transaction, contest: Loaded, revision: int | None = None) -> Statement:
    """The latest statement, or an earlier one, exactly as it was closed. Only anonymising changes a name."""
    row = _row(tx, contest, revision)
    fields, names = json.loads(row.statement), _names_then(tx, row)
    fields["withdrawn"] = [{"entrant": entrant} for entrant in fields["withdrawn"]]
    for team in (*fields["outcome"]["awards"], *fields["withdrawn"]):
        team["player"] = names[team["entrant"]]
    return Statement.model_validate(fields)


def results(tx: Transaction, contest: Loaded, revision: int | None = None) -> pl.DataFrame:
    """The races of a statement or, while the contest is open and no revision is named, those so far."""
    if revision is None and not contest.state.closed:
        return field.load(tx, contest).races.with_names(today.names(tx))
    races, names = frozen(tx, contest, revision)
    return races.with_names(names)


def frozen(tx: Transaction, contest: Loaded, revision: int | None = None) -> tuple[Races, dict[int, str]]:
    """A statement's races, and everyone's names at the time."""
    row = _row(tx, contest, revision)
    return Races.from_text(stored.frozen_races(tx.connection, contest.id, row.revision)), _names_then(tx, row)


def notices(tx: Transaction, contest: Loaded, revision: int | None = None) -> list[str]:
    """All that has happened since a statement was closed, and that its reader should know."""
    row, state = _row(tx, contest, revision), contest.state

    def work() -> list[str]:
        stated, found = statement(tx, contest, revision), []
        if row.revision < state.statements:
            found.append(f"This statement was replaced by statement {state.statements}.")
        elif not state.closed:
            found.append("The contest was reopened after this statement.")
        now = _races_today(tx, contest)
        if changed := verification.changed_races(frozen(tx, contest, revision)[0], now):
            found += ["The league's results are no longer those of this statement.", *changed]
            if now is not None and (reckoning := today.reckoning(tx, contest)):
                found += verification.changed_amounts(stated.outcome, reckoning)
        renamed = {id_ for id_, name in _former_names(tx, row).items() if name != tx.people.players[id_].name}
        found += [
            f"{quoted(name)} was renamed since." for id_, name in stated.names.items() if id_ in renamed
        ]
        erased = {*stored.subjects_since(tx.connection, row.entry, "anonymise")}
        if any(tx.people.member(entrant).id in erased for entrant in stated.names):
            found.append("A team was anonymised since. That changed the checksum, but not the races' digest.")
        return found

    return cache.until_changed(tx, contest, "notices", row.revision, work)


def verify(tx: Transaction, contest: Loaded, given: Statement | None = None) -> Verdict:
    """Check a statement, by default the latest, against the league's results of today."""
    given = given or statement(tx, contest)
    (then, names), now = frozen(tx, contest, given.revision), field.load(tx, contest).races
    found, kept = verification.changed_races(then, now), statement(tx, contest, given.revision)
    if (given.terms, given.unpaid) != (kept.terms, kept.unpaid):
        found.append(f"The contest was closed on other terms or withdrawals. {kept.terms.in_words()}")
    return Verdict(given, [*found, *verification.verify(given, now, names).differences])


def _races_today(tx: Transaction, contest: Loaded) -> Races | None:
    try:
        now = field.load(tx, contest)
    except NotFoundError:  # its season was removed
        return None
    return now.races if now.rows.height else None


def _row(tx: Transaction, contest: Loaded, revision: int | None) -> StatementRow:
    if not (latest := contest.state.statements):
        raise NotFoundError(f"The contest {quoted(contest.name)} has no statement yet.", "Close it first.")
    wanted = latest if revision is None else values.count(revision, "revision") or 0
    if not 1 <= wanted <= latest:
        raise NotFoundError(f"There is no statement {wanted}.", f"The latest is {latest}.")
    return stored.statement(tx.connection, contest.id, wanted)


def _former_names(tx: Transaction, row: StatementRow) -> dict[int, str]:
    """What those who were renamed since a statement were called at the time.

    Names are not stored with it but traced back through the log, where anonymising erases them.
    """
    edits = stored.edits_since(tx.connection, row.entry, PLAYER.name)
    return {player: before["name"] for player, before in edits if "name" in before}


def _names_then(tx: Transaction, row: StatementRow) -> dict[int, str]:
    return today.names(tx) | _former_names(tx, row)
