"""A pool as a whole number of its smallest unit."""

from dataclasses import dataclass
from decimal import Decimal, InvalidOperation

import polars as pl

from podium.errors import InputError, quoted

MAX_DIGITS = 38  # what a Polars decimal holds


@dataclass(frozen=True)
class Pool:
    """`1000` is paid in whole units and `1000.00` in hundredths."""

    units: int
    decimals: int

    @classmethod
    def parse(cls, given: int | float | str | Decimal) -> "Pool":
        # A float cannot say how many decimals were meant: 1000.0 is whole, and 99.5 is money.
        if isinstance(given, float) and given == round(given, 2) and abs(given) < 1e15:
            given = f"{given:.2f}".removesuffix(".00")
        try:
            value = Decimal(str(given).strip())
        except InvalidOperation:
            value = Decimal("NaN")
        if not value.is_finite() or value < 0:
            cure = "Give an amount with a decimal point and no thousands separator, such as 1000 or 250.00."
            raise InputError(f"{quoted(given)} is not a prize pool.", cure)
        _, digits, exponent = value.as_tuple()
        zeros, decimals = max(0, int(exponent)), max(0, -int(exponent))
        if max(len(digits) + zeros, decimals) > MAX_DIGITS:
            raise InputError(f"The pool has more than {MAX_DIGITS} digits.", "Give it in a larger unit.")
        return cls(int("".join(map(str, digits))) * 10**zeros, decimals)

    def amount(self, units: int) -> int | Decimal:
        return Decimal(f"{units}e-{self.decimals}") if self.decimals else units

    def text(self, units: int) -> str:
        """An amount with all its decimals and no exponent, as `parse` reads it back."""
        return f"{Decimal(self.amount(units)):f}"

    def column(self, name: str, units: list[int]) -> pl.Series:
        if not self.decimals and self.units < 2**63:
            return pl.Series(name, units, pl.Int64)
        amounts = [Decimal(self.amount(share)) for share in units]
        return pl.Series(name, amounts, pl.Decimal(MAX_DIGITS, self.decimals))
