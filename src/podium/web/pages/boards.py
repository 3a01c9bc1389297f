"""Which board a page is about: all games or one, all time or one season."""

from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal

import polars as pl
from fastapi import Depends

from podium.league import seasons
from podium.league.settings import Board
from podium.league.transaction import Transaction
from podium.web.display import url
from podium.web.guards.access import Viewer

Chart = Literal["over-time", "distribution", "career"]
Size = Literal["narrow", "wide"]

CHART_SIZES: dict[Chart, dict[Size, tuple[int, int]]] = {  # in pixels
    "over-time": {"narrow": (370, 300), "wide": (960, 440)},
    "distribution": {"narrow": (370, 220), "wide": (960, 260)},
    "career": {"narrow": (370, 200), "wide": (590, 250)},
}
ROWS_A_PAGE = 50


@dataclass(frozen=True)
class Chosen:
    board: Board
    titles: list[str]
    seasons: list[str]  # the latest first
    version: str  # differs whenever anything in the league does
    chart_sizes: ClassVar = CHART_SIZES

    @property
    def query(self) -> dict[str, str | None]:
        return {"game": self.board.game, "season": self.board.season}

    def url(self, path: str, **more: object) -> str:
        """An address that keeps to this board."""
        return url(path, **more, **self.query)

    @property
    def decimals(self) -> int:
        """Of a rating. A change has one more."""
        return max(self.board.model.decimals - 1, 0)


def choose(visitor: Viewer, game: str = "", season: str = "") -> Chosen:
    def read(tx: Transaction) -> Chosen:
        version = f"{tx.head.last_entry}-{tx.head.players_token % 1_000_000}"
        return Chosen(tx.board(game or None, season or None), tx.games(), seasons.names(tx), version)

    return visitor.league.read(read)


ChosenBoard = Annotated[Chosen, Depends(choose)]


@dataclass(frozen=True)
class Slice:
    """One page of a long table of players, who may be looked for by a part of their name."""

    table: pl.DataFrame
    number: int
    pages: int
    find: str

    @classmethod
    def of(cls, table: pl.DataFrame, number: int, find: str) -> "Slice":
        if find := find.strip():
            table = table.filter(pl.col("player").str.to_lowercase().str.contains(find.lower(), literal=True))
        pages = max(1, -(-table.height // ROWS_A_PAGE))
        number = min(max(number, 1), pages)
        return cls(table.slice((number - 1) * ROWS_A_PAGE, ROWS_A_PAGE), number, pages, find)
