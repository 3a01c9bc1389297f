"""Close a contest, and publish and verify its statement."""

from fastapi import APIRouter, Response, UploadFile

from podium.formats.statement_files import RESULTS, STATEMENT
from podium.formats.write import as_csv
from podium.league.contests.contest import Contest, Summary
from podium.library.statements import verify
from podium.prizes.statement import Statement
from podium.prizes.verification import Verdict
from podium.web.api.contests.shapes import Revision, Which
from podium.web.api.files import FILE, uploaded
from podium.web.api.shapes import Answer, Sent
from podium.web.guards.access import Organiser, Recorder, Viewer
from podium.web.guards.statement_access import StatementReader
from podium.web.rendering import download

router = APIRouter(prefix="/contests", tags=["Contest statements"])


class StatementVisibility(Sent):
    published: bool


class Verification(Answer):
    verified: bool
    differences: list[str]
    checksum: str
    """Of the statement, to hold against the one that was announced"""

    @classmethod
    def of(cls, verdict: Verdict) -> "Verification":
        return cls(
            verified=bool(verdict), differences=verdict.differences, checksum=verdict.statement.checksum
        )


@router.post("/{contest}/close")
def close_a_contest(visitor: Organiser, contest: Which) -> Statement:
    """Take no more races, and freeze a statement. Closing again gives the same one."""
    return Contest(visitor.league, contest).close()


@router.post("/{contest}/reopen")
def reopen_a_contest(visitor: Organiser, contest: Which) -> Summary:
    """Closing then makes a further statement, and the earlier ones stay."""
    found = Contest(visitor.league, contest)
    found.reopen()
    return found.summary()


@router.put("/{contest}/published")
def publish_a_statement(visitor: Organiser, contest: Which, sent: StatementVisibility) -> Summary:
    """Open the statement's page, file, results and notices to anyone, even in a private league."""
    found = Contest(visitor.league, contest)
    found.publish(sent.published)
    return found.summary()


@router.get("/{contest}/statement", response_model=Statement)
def download_a_statement(visitor: StatementReader, contest: Which, revision: Revision = None) -> Response:
    """The file that `podium verify` takes. Once it is published, it needs no token."""
    return download(STATEMENT, Contest(visitor.league, contest).statement(revision).as_json())


@router.get("/{contest}/statement/results", response_class=Response, responses=FILE)
def download_frozen_results(visitor: StatementReader, contest: Which, revision: Revision = None) -> Response:
    """The statement's races as they were, as CSV. Once it is published, it needs no token."""
    found = Contest(visitor.league, contest)
    return download(RESULTS, as_csv(found.results(found.statement(revision).revision)))


@router.get("/{contest}/statement/notices")
def list_statement_notices(visitor: StatementReader, contest: Which, revision: Revision = None) -> list[str]:
    """The corrections and other changes since the statement was closed, which itself never changes."""
    return Contest(visitor.league, contest).notices(revision)


@router.get("/{contest}/results", response_class=Response, responses=FILE)
def download_contest_results(visitor: Viewer, contest: Which) -> Response:
    """The races so far or, once it is closed, those of its statement, as CSV."""
    return download(RESULTS, as_csv(Contest(visitor.league, contest).results()))


@router.get("/{contest}/verification")
def verify_against_the_league(visitor: Viewer, contest: Which) -> Verification:
    """Recompute the latest statement from the league's results of today."""
    return Verification.of(Contest(visitor.league, contest).verify())


@router.post("/verification")
def verify_files(visitor: Recorder, statement: UploadFile, results: UploadFile) -> Verification:
    """Recompute any statement from its results, as `podium verify` does."""
    return Verification.of(verify(uploaded(statement), uploaded(results)))
