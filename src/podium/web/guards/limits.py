"""How much a visitor may send, and how often. Each server counts for itself."""

import time
from collections import OrderedDict
from collections.abc import Hashable, Mapping
from typing import NamedTuple

from podium.league.access import Role


class Allowance(NamedTuple):
    body_bytes: int
    per_second: float  # requests in the long run
    burst: int  # requests at once


# By role, with None for a stranger to a private league. A whole hall may share one address and one link.
Limits = Mapping[Role | None, Allowance]
LIMITS: Limits = {
    None: Allowance(1_000_000, 20, 500),
    Role.VIEWER: Allowance(1_000_000, 200, 5_000),
    Role.RECORDER: Allowance(20_000_000, 2_000, 20_000),
    Role.ORGANISER: Allowance(200_000_000, 2_000, 20_000),
}
MAX_FORM_FIELDS = 20_000

_MOST_REMEMBERED = 50_000


class Throttle:
    """A token bucket for each sender. Only the event loop uses it, so it needs no lock."""

    def __init__(self) -> None:
        self._full_at: OrderedDict[Hashable, float] = OrderedDict()

    def wait(self, sender: Hashable, allowance: Allowance) -> float:
        """Count a request and give 0, or give the seconds until there is room for one."""
        now = time.monotonic()
        owed = max(self._full_at.get(sender, now) - now, 0)
        if (wait := owed - (allowance.burst - 1) / allowance.per_second) > 0:
            return wait
        self._full_at[sender] = now + owed + 1 / allowance.per_second
        self._full_at.move_to_end(sender)
        if len(self._full_at) > _MOST_REMEMBERED:
            self._full_at.popitem(last=False)
        return 0
