"""The tournament that a request is about: how to show it, and how to take a step in it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any
from urllib.parse import quote_plus, unquote_plus

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.responses import PlainTextResponse

from podium import advice
from podium.errors import InputError, PodiumError
from podium.league.tournaments.opened import Done
from podium.league.tournaments.tournament import Tournament
from podium.store.errors import StoreError
from podium.tournaments import progression
from podium.tournaments.errors import NeedsConsentError
from podium.tournaments.event import Entrant, Event
from podium.web import failures, rendering
from podium.web.forms import Form
from podium.web.guards.access import Organiser, Recorder, Spectator, Visitor, unknown_visitor
from podium.web.pages.tournaments import words

_WARNINGS = "podium_warnings"
_LONGEST_COOKIE = 3500


def of_one() -> APIRouter:
    return APIRouter(prefix="/tournaments/{tournament}")


def path_of(tournament: Tournament) -> str:
    """By number, as a path cannot hold every name, and a short address makes a plain QR code."""
    return f"/tournaments/{tournament.number}"


def go_on(to: str, done: Done) -> Response:
    """Redirect to a page that shows the summary and the warnings once."""
    response = rendering.redirect(to, done.summary)
    if done.warnings:
        text = quote_plus("\n".join(done.warnings))
        text = text if len(text) <= _LONGEST_COOKIE else text[:_LONGEST_COOKIE].rpartition("+")[0] + "..."
        response.set_cookie(_WARNINGS, text, max_age=60, httponly=True)
    return response


def required(form: Form, name: str) -> int:
    if (value := form.whole(name)) is None:
        raise InputError(f"“{advice.label(name)}” is blank.", "Give a number.")
    return value


def changes_in(form: Form, names: Iterable[str]) -> dict[str, str]:
    """The fields that differ from what the page showed, so that an old page undoes nobody's change.

    A box that is not ticked sends nothing, so each has a hidden "no" before it.
    """
    return {name: form[name] for name in names if name in form.data and form[name] != form[f"was_{name}"]}


@dataclass
class Desk:
    request: Request
    visitor: Visitor
    tournament: Tournament

    @classmethod
    def open(cls, request: Request, visitor: Visitor, key: str) -> "Desk":
        tournament = Tournament.by_number_or_name(visitor.league, key)
        if visitor.tournament not in (None, tournament.number):  # theirs is gone, and this is named like it
            raise unknown_visitor(request)
        return cls(request, visitor, tournament)

    @property
    def path(self) -> str:
        return path_of(self.tournament)

    @cached_property
    def event(self) -> Event:
        return self.tournament.event

    @property
    def in_background(self) -> bool:
        """Whether the page's script sent this, and wants only the pieces that have changed."""
        return "x-pieces" in self.request.headers

    def entrant(self, number: int) -> Entrant:
        if number not in self.event.index:
            raise HTTPException(404, "This tournament has no such player.")
        return self.event.entrant(number)

    def page(self, template: str, /, **context: Any) -> Response:
        warnings = unquote_plus(self.request.cookies.get(_WARNINGS, "")).splitlines()
        shared: dict[str, Any] = {
            "path": self.path,
            "version": self.tournament.opened_at,
            "event": self.event,
            "rules": self.event.rules,
            "in_play": progression.round_in_play(self.event),
            "warnings": warnings,
            "words": words,
        }
        response = rendering.page(self.request, f"tournaments/{template}.html", **shared | context)
        if warnings:
            response.delete_cookie(_WARNINGS)
        return response

    def take(
        self,
        form: Form,
        step: Callable[[], Done],
        then: str,
        again: Callable[["Desk"], Response],
        consent: str = "Go ahead",
    ) -> Response:
        """Take a step and go on to a page. If it is refused, show the page that holds the form `again`.

        A step that needs the organiser's consent asks for it, with a button that says `consent`.
        """
        with form:
            try:
                return go_on(then, step())
            except NeedsConsentError as error:
                fields = [(name, text) for name, text in form.data.multi_items() if name != "csrf"]
                return self.page(
                    "consent", status=409, cause=error.cause, consent=consent, fields=fields, back=then
                )
        return again(self)

    def take_in_background(self, step: Callable[[], Done], pieces: Callable[[Done], Response]) -> Response:
        """For the script. It answers 409 by asking for consent, and shows any other refusal in place."""
        try:
            return pieces(step())
        except NeedsConsentError as error:
            return PlainTextResponse(error.cause, 409)
        except PodiumError as error:
            status = 503 if isinstance(error, StoreError) else 422
            return PlainTextResponse(failures.message_of(self.request, error), status)


def _watching(request: Request, visitor: Spectator, tournament: str) -> Desk:
    return Desk.open(request, visitor, tournament)


def _recording(request: Request, visitor: Recorder, tournament: str) -> Desk:
    return Desk.open(request, visitor, tournament)


def _directing(request: Request, visitor: Organiser, tournament: str) -> Desk:
    return Desk.open(request, visitor, tournament)


Watching = Annotated[Desk, Depends(_watching)]
Recording = Annotated[Desk, Depends(_recording)]
Directing = Annotated[Desk, Depends(_directing)]
