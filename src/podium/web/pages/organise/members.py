"""The organiser's list of players: names, merges, retirement and start ratings."""

from fastapi import APIRouter, Request, Response

from podium.errors import InputError, quoted
from podium.web import rendering
from podium.web.display import url
from podium.web.forms import Form, Submitted
from podium.web.guards.access import Organiser
from podium.web.pages.boards import Slice
from podium.web.pages.organise.confirming import confirmed, done

router = APIRouter(prefix="/organise")

_MOST_SUGGESTED = 2000


@router.get("/players")
def players(request: Request, visitor: Organiser, page: int = 1, find: str = "") -> Response:
    starts = visitor.league.start_ratings().select("player", start="rating")
    table = visitor.league.players().join(starts, "player", "left", maintain_order="left")
    return rendering.page(
        request,
        "organise/players.html",
        shown=Slice.of(table, page, find),
        count=table.height,
        duplicates=visitor.league.likely_duplicates(),
    )


@router.post("/players")
def add(request: Request, visitor: Organiser, form: Submitted) -> Response:
    with form:
        outcome = visitor.league.add_player(form["name"], form.text("player_id"))
        if outcome.entry is None:
            raise InputError(
                f"{quoted(form['name'])} is a player already.", "Give a namesake an ID, or another name."
            )
        similar = "".join(f" There is also {', '.join(names)}." for names in outcome.near_misses.values())
        return rendering.redirect("/organise/players", outcome.summary + similar)
    return players(request, visitor)


@router.post("/players/start")
def import_start(request: Request, visitor: Organiser, form: Submitted) -> Response:
    with form:
        return done(visitor.league.import_start(form.upload("file")), "/organise/players")
    return players(request, visitor)


@router.get("/player")
def player(request: Request, visitor: Organiser, name: str) -> Response:
    league = visitor.league
    people = league.read(lambda tx: tx.people)
    member, everyone = people.find(name), league.players()
    merged = [people.players[id_].name for id_ in people.ids_of(member.id)[1:]]
    return rendering.page(
        request,
        "organise/player.html",
        member=member,
        aliases=[name.name for name in people.names_of(people.ids_of(member.id)) if name.name != member.name],
        merged=merged,
        start=next(iter(league.start_ratings().filter(player=member.name).to_dicts()), {}),
        others=everyone["player"].filter(everyone["player"] != member.name).head(_MOST_SUGGESTED).to_list(),
    )


def _own_page(form: Form, field: str = "player") -> str:
    return url("/organise/player", name=form[field])


@router.post("/player/rename")
def rename(request: Request, visitor: Organiser, form: Submitted) -> Response:
    with form:
        return done(visitor.league.rename(form["player"], form["name"]), _own_page(form, "name"))
    return player(request, visitor, form["player"])


@router.post("/player/alias")
def add_alias(request: Request, visitor: Organiser, form: Submitted) -> Response:
    with form:
        return done(visitor.league.add_alias(form["player"], form["alias"]), _own_page(form))
    return player(request, visitor, form["player"])


@router.post("/player/remove-alias")
def remove_alias(request: Request, visitor: Organiser, form: Submitted) -> Response:
    with form:
        return done(visitor.league.remove_alias(form["alias"]), _own_page(form))
    return player(request, visitor, form["player"])


@router.post("/player/merge")
def merge(request: Request, visitor: Organiser, form: Submitted) -> Response:
    with form:
        one, into = form["player"], form["into"]
        return confirmed(
            visitor,
            form,
            lambda league: league.merge(one, into),
            f"Merge {one} into {into}?",
            "/organise/players" if form.flag("listed") else _own_page(form),
        )
    return player(request, visitor, form["player"])


@router.post("/player/unmerge")
def unmerge(request: Request, visitor: Organiser, form: Submitted) -> Response:
    with form:
        question = f"Make {form['alias']} a separate player again?"
        return confirmed(
            visitor, form, lambda league: league.unmerge(form["alias"]), question, _own_page(form)
        )
    return player(request, visitor, form["player"])


@router.post("/player/start")
def set_start(request: Request, visitor: Organiser, form: Submitted) -> Response:
    with form:
        rating, games, deviation = form.number("rating"), form.whole("games"), form.number("deviation")
        return confirmed(
            visitor,
            form,
            lambda league: league.set_start(
                form["player"], rating, games=games, deviation=deviation, grade=form.text("grade")
            ),
            f"Change the start rating of {form['player']}?",
            _own_page(form),
        )
    return player(request, visitor, form["player"])


@router.post("/player/retire")
def retire(request: Request, visitor: Organiser, form: Submitted) -> Response:
    with form:
        return done(visitor.league.retire(form["player"], form.flag("retired")), _own_page(form))
    return player(request, visitor, form["player"])


@router.post("/player/anonymise")
def anonymise(request: Request, visitor: Organiser, form: Submitted) -> Response:
    with form:
        if form["name"] != form["player"]:
            raise InputError("That is not this player's name, so nothing was erased.", "Type it exactly.")
        return rendering.redirect("/organise/players", visitor.league.anonymise(form["player"]).summary)
    return player(request, visitor, form["player"])
