"""Tokens and publishing."""

from fastapi import APIRouter
from pydantic import BaseModel

from podium.league.access import Role
from podium.web.access import Viewer

router = APIRouter(tags=["Access"])


class Me(BaseModel):
    role: Role
    label: str
    csrf: str


@router.get("/me")
def who_am_i(visitor: Viewer) -> Me:
    return Me(role=visitor.role, label=visitor.label, csrf=visitor.csrf)
