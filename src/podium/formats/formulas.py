"""Keep text that a spreadsheet would run as a formula as text in CSV, by a leading apostrophe."""

import polars as pl

# Text that already starts with apostrophes gets one more, so that taking one off is always right.
_FORMULA = r"('*[=+\-@\t\r])"


def escaped(table: pl.DataFrame) -> pl.DataFrame:
    text = pl.col(pl.String, pl.Categorical, pl.Enum).cast(pl.String)
    return table.with_columns(text.str.replace(f"^{_FORMULA}", "'$1"))


def unescaped(table: pl.DataFrame) -> pl.DataFrame:
    return table.with_columns(pl.col(pl.String).str.replace(f"^'{_FORMULA}", "$1"))
