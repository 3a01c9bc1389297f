"""Check a contest's statement."""

import os

from podium.formats.prize_tables import read_races
from podium.formats.read import Source, Upload
from podium.formats.source import fetch
from podium.prizes import verification
from podium.prizes.statement import Statement
from podium.prizes.verification import Verdict
from podium.store.location import is_league


def verify(statement: Statement | Upload | str | os.PathLike[str], results: Source) -> Verdict:
    """Recompute a statement from its exported results or its league. The verdict is true if all agrees."""
    if not isinstance(statement, Statement):
        file = fetch(statement if isinstance(statement, Upload) else os.fspath(statement))
        statement = Statement.from_json(file.utf8(None)[0], file.name)
    if not is_league(results):
        return verification.verify(statement, *read_races(results))
    from podium.league.contests.contest import Contest
    from podium.league.league import League

    if isinstance(results, League):
        return Contest(results, statement.contest).verify(statement)
    with League(results) as league:
        return verify(statement, league)
