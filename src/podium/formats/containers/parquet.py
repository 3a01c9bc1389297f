"""Parquet."""

import io

import polars as pl

from podium.formats.containers.frames import sheet_of_frame
from podium.formats.options import ReadOptions
from podium.formats.sheet import Sheet
from podium.formats.source import Upload
from podium.history.limits import MAX_CELLS
from podium.history.origin import Origin


def read(file: Upload, options: ReadOptions) -> list[Sheet]:
    try:
        scan = pl.scan_parquet(io.BytesIO(file.data))
        file.check_limit(
            "cells", scan.select(pl.len()).collect().item() * len(scan.collect_schema()), MAX_CELLS
        )
        frame = scan.collect()
    except (OSError, pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
        raise file.error("This is not a Parquet file, or it is damaged.", "Save it again.") from error
    return [sheet_of_frame(frame, Origin(file.name, 1))]
