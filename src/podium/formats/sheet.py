"""A table under the headers that its author gave it."""

from dataclasses import dataclass

import polars as pl

from podium.history.origin import Origin


@dataclass(frozen=True)
class Sheet:
    table: pl.DataFrame
    origin: Origin
