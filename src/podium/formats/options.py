"""What a user can say about how results are to be read."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class ReadOptions:
    """Each is a keyword of `podium.read` and `podium.rate`, and an option on the command line."""

    # The source's column for a plain one. None leaves the plain column out.
    columns: Mapping[str, str | None] = field(default_factory=dict)
    lowest_wins: bool = False
