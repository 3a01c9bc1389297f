"""Show what a change would do before it is made."""

from collections.abc import Callable

from fastapi import Response

from podium.league.edits import Outcome
from podium.league.league import League
from podium.web import rendering
from podium.web.forms import Form
from podium.web.guards.access import Visitor


def done(outcome: Outcome, then: str) -> Response:
    return rendering.redirect(then, outcome.summary, undo=outcome.entry)


def confirmed(
    visitor: Visitor, form: Form, change: Callable[[League], Outcome], question: str, then: str
) -> Response:
    """First a page with the change's effect, which posts the same form again. Then the change itself."""
    if form.flag("confirmed"):
        return done(change(visitor.league), then)
    outcome = change(visitor.league.preview)
    if outcome.entry is None:
        return done(outcome, then)
    return rendering.page(
        form.request,
        "organise/confirm.html",
        question=question,
        outcome=outcome,
        decimals=visitor.league.read(lambda tx: tx.board().model.decimals),
        fields=[field for field in form.data.multi_items() if field[0] != "csrf"],
        back=then,
    )
