import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support import SHARED, require

os.environ["PODIUM_PROGRESS"] = "0"

# Seeded, so a failure repeats; no deadline, because the first example may compile.
settings.register_profile(
    "podium",
    derandomize=True,
    deadline=None,
    max_examples=40,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("podium")


@pytest.fixture(scope="session")
def shared():
    """The folder of real data, which lies beside the checkout and is no part of it."""
    require(SHARED.is_dir(), "the real data in ../shared is absent")
    return SHARED / "data"
