"""The tables as they are today, a module for each area. A change here needs a migration as well."""

import importlib
import pkgutil

import sqlalchemy as sa

from podium.store.schema.base import metadata


def all_tables() -> list[sa.Table]:
    """Every area's tables, each after those that it refers to."""
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
    return metadata.sorted_tables


def is_cache(table: sa.Table) -> bool:
    return bool(table.info.get("cache"))
