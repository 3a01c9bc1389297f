"""The order of an event's rounds."""

import numpy as np
import polars as pl

_AFTER_NUMBERED = 10**10
# The stages of a knock-out, first to last
_STAGES = (
    *(rf"Q{number}" for number in (1, 2, 3)),
    "RR|ROUND ROBIN",
    *(rf"R(?:OUND OF )?{players}" for players in (256, 128, 64, 32, 16)),
    "QF|QUARTER.?FINALS?",
    "SF|SEMI.?FINALS?",
    "BR|BRONZE",
    "F|(?:THE )?FINALS?",
)


def round_number(label: pl.Expr) -> pl.Expr:
    """3 for "3", "R3", "Round 3" and "3.1" (a board of round 3); null for "Final"."""
    return (
        label.cast(pl.String)
        .str.extract(r"(?i)^\s*(?:r|rd|round)?\.?\s*(\d{1,9})(?:\.\d+)?\s*$")
        .cast(pl.Int64)
    )


def rounds_in_order(matches: pl.DataFrame, order: np.ndarray) -> np.ndarray:
    """Within one event and time, known rounds trade places among themselves; all else stays put."""
    keys = [name for name in ("date", "event") if name in matches.columns]
    labels = matches["round"].drop_nulls().unique()
    turn = pl.col("round").replace_strict(labels, _turns(labels, dated="date" in keys), default=None)
    known = matches.select(*keys, turn)[order].with_row_index("position").drop_nulls("round")
    places = known.sort(*keys, "position")["position"].to_numpy()
    takers = known.sort(*keys, "round", "position")["position"].to_numpy()
    order = order.copy()
    order[places] = order[takers]
    return order


def _turns(labels: pl.Series, *, dated: bool) -> pl.Series:
    """A number to sort each label by. Beside a semi-final, R32 and R16 count the players who are left."""
    label = pl.first().cast(pl.String).str.strip_chars().str.to_uppercase()
    stage = pl.coalesce(
        pl.when(label.str.contains(f"^(?:{pattern})$")).then(pl.lit(_AFTER_NUMBERED + at, pl.Int64))
        for at, pattern in enumerate(_STAGES)
    )
    staged = stage.is_not_null() & label.str.contains("^(?:QF|SF|F|QUARTER.*|SEMI.*)$").any()
    # Without dates, nothing keeps one year's cup from the next.
    turn = pl.when(staged).then(stage if dated else None).otherwise(round_number(label))
    return labels.to_frame().select(turn).to_series()
