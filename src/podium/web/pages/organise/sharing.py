"""Links for other people's phones, and publishing the league."""

from fastapi import APIRouter, Request, Response

from podium.errors import InputError
from podium.league import access
from podium.web import links, rendering
from podium.web.addresses import is_loopback
from podium.web.forms import Submitted
from podium.web.guards.access import Organiser

router = APIRouter(prefix="/organise")


@router.get("/links")
def list_links(request: Request, visitor: Organiser) -> Response:
    return _page(request, visitor, None)


def _page(request: Request, visitor: Organiser, new: access.NewToken | None) -> Response:
    address = links.address(request)
    to = "/record" if new and new.token.role is access.Role.RECORDER else "/"
    return rendering.page(
        request,
        "organise/links.html",
        tokens=access.list_tokens(visitor.league),
        published=access.is_published(visitor.league),
        address=address,
        local=is_loopback(address),
        new=new,
        link=new and links.sign_in_link(request, new.secret, to),
    )


@router.post("/links")
def create(request: Request, visitor: Organiser, form: Submitted) -> Response:
    """Answers with the page itself, as the secret is kept nowhere."""
    new = None
    with form:
        new = access.create_token(visitor.league, form["role"], form.text("label"))
    return _page(request, visitor, new)


@router.post("/links/{number}/revoke")
def revoke(request: Request, visitor: Organiser, form: Submitted, number: int) -> Response:
    with form:
        if number == visitor.token:
            raise InputError("This is the link that you are using.", "Open another organiser's link first.")
        token = access.revoke_token(visitor.league, number)
        return rendering.redirect("/organise/links", f"The link for {token.label} no longer works.")
    return list_links(request, visitor)


@router.post("/publish")
def publish(visitor: Organiser, form: Submitted) -> Response:
    access.publish(visitor.league, published := form.flag("published"))
    return rendering.redirect("/organise/links", f"The league is now {'public' if published else 'private'}.")
