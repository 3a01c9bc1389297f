import numpy as np
import polars as pl
import pytest

from podium.history.distinct import distinct


@pytest.mark.parametrize(
    ("rows", "values"), [(0, 1), (1, 1), (7, 7), (64, 1000), (600_000, 3), (600_000, 150_000)]
)
@pytest.mark.parametrize("dtype", [pl.Int64, pl.String, pl.Categorical])
def test_codes_lead_back_to_the_values(rows, values, dtype):
    text = pl.Series(np.random.default_rng(0).integers(0, values, rows)).cast(pl.String)
    codes, found = distinct(text.cast(dtype))
    assert found == text.unique(maintain_order=True).to_list()
    assert pl.Series(found, dtype=pl.String).gather(codes).equals(text)
