"""Answer with a table, a page at a time. The header `Link` gives the address of the next page."""

from dataclasses import dataclass
from typing import Annotated

import polars as pl
from fastapi import Depends, Query, Request, Response

from podium.formats.write import as_json
from podium.web.api.shapes import Count

MAX_PAGE = 1000

Limit = Annotated[int, Query(ge=1, le=MAX_PAGE, description="The most rows in one answer")]
Before = Annotated[Count | None, Query(description="The number at which the last page ended")]


def rows(table: pl.DataFrame) -> Response:
    """As `--format json` prints it. A route declares the shape as its `response_model`."""
    return Response(as_json(table), media_type="application/json")


def link_to_next(request: Request, response: Response, **where: int) -> None:
    url = request.url.include_query_params(**where)
    response.headers["Link"] = f'<{request.scope["raw_path"].decode("latin-1")}?{url.query}>; rel="next"'


@dataclass(frozen=True)
class Window:
    """The part of a table that is asked for."""

    request: Request
    offset: int
    limit: int | None

    def of(self, table: pl.DataFrame) -> Response:
        response = rows(table.slice(self.offset, self.limit))
        response.headers["X-Total-Count"] = str(table.height)
        if self.limit and self.offset + self.limit < table.height:
            link_to_next(self.request, response, offset=self.offset + self.limit)
        return response


async def _window(
    request: Request,
    offset: Annotated[Count, Query(description="Rows to skip")] = 0,
    limit: Annotated[Count | None, Query(ge=1, description="The most rows; without it, all")] = None,
) -> Window:
    return Window(request, offset, limit)


Paged = Annotated[Window, Depends(_window)]
