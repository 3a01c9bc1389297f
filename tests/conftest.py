import gc
import itertools
import os

import pytest
from hypothesis import HealthCheck, settings

import podium
from podium.__main__ import GC_THRESHOLD
from tests.postgres import running_server
from tests.support import SHARED, require

os.environ["PODIUM_PROGRESS"] = "0"
gc.set_threshold(GC_THRESHOLD)  # as in the command's own process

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


@pytest.fixture(scope="session")
def postgres():
    """A PostgreSQL server for this test process alone."""
    pytest.importorskip("psycopg", reason="the postgres extra is not installed")
    with running_server() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def new_location(request, tmp_path):
    """Runs a test on both databases. Each call gives a place where no league is yet."""
    if request.param == "postgresql":
        return request.getfixturevalue("postgres").new_database
    numbers = itertools.count(1)
    return lambda: str(tmp_path / f"club{next(numbers)}.podium")


@pytest.fixture
def location(new_location):
    """The file or URL of the `league` fixture."""
    return new_location()


@pytest.fixture
def league(location):
    """An empty league under `elo` in UTC, on each database in turn."""
    with podium.League.create(location, model="elo", time_zone="UTC", who="tester") as made:
        yield made
