"""What the contests' routes share."""

from typing import Annotated

import polars as pl
from fastapi import APIRouter, Path, Query
from pydantic import Field

from podium.web.api.shapes import Count, Name

Which = Annotated[Name, Path(description="The contest's name")]
Revision = Annotated[Count | None, Query(description="An earlier statement, from 1; without it, the latest")]
Amount = Annotated[str, Field(description="As text, which keeps every digit")]
POOL = "1000 pays whole units, and 1000.00 cents"


def of_one(tag: str) -> APIRouter:
    """A router for the parts of one contest."""
    return APIRouter(prefix="/contests/{contest}", tags=[tag])


def with_amounts_as_text(table: pl.DataFrame) -> list[dict[str, object]]:
    return table.with_columns(pl.col("^.*(amount|moves).*$").cast(pl.String)).to_dicts()
