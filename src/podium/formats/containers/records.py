"""JSON and JSON Lines, flattened: {"home": {"name": ...}} gives the column "home name"."""

import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, zip_longest
from typing import Any

import polars as pl

from podium.errors import LimitError, quoted
from podium.formats.containers import bgstats
from podium.formats.headers import parse_header
from podium.formats.options import ReadOptions
from podium.formats.reading import Reading
from podium.formats.sheet import Sheet, sheet_of_grid, without_blank_rows
from podium.formats.source import Upload
from podium.history.limits import MAX_COLUMNS, MAX_NESTING, MAX_SPARSE_CELLS
from podium.history.origin import Origin

# Numbers stay as they were written, like every other cell.
parse_json = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str).decode

_Columns = dict[str, list[Any]]


def read(file: Upload, options: ReadOptions) -> list[Sheet] | Reading:
    origin = Origin(file.name, 1)
    try:
        document = _parse(file, file.utf8(options.encoding)[0].decode())
        if bgstats.is_export(document):
            return bgstats.read_export(document, origin, options.date_order)
        return list(_sheets(document, origin, "", 0)) or [Sheet(pl.DataFrame(), origin)]
    except RecursionError as error:
        raise _too_deep(origin) from error
    except UnicodeError as error:
        raise file.error("A \\u escape in the JSON is half a character.", "Export the file again.") from error


def _parse(file: Upload, text: str) -> Any:
    line = 0
    try:
        try:
            return parse_json(text)
        except json.JSONDecodeError as error:
            if error.msg != "Extra data":
                raise
        records = []
        for line, record in enumerate(text.split("\n"), 1):  # noqa: B007 (the message needs the line)
            records.append(parse_json(record) if record.strip() else {})
        return records
    except json.JSONDecodeError as error:
        cause = (
            f"The JSON is broken at character {error.colno} of this line: {error.msg.removesuffix(' at')}."
        )
        raise file.error(cause, "Correct it, or export the file again.", line or error.lineno) from error


def _sheets(node: Any, origin: Origin, name: str, depth: int) -> Iterator[Sheet]:
    """Every table in a document, named by the keys that lead to it."""
    if depth > MAX_NESTING:
        raise _too_deep(origin)
    here = replace(origin, name=f"{origin.name}, sheet {quoted(name)}") if name else origin
    if isinstance(node, list) and node:
        if all(isinstance(item, list) for item in node):
            _check_size(max(map(len, node)), len(node), origin)
            grid = pl.DataFrame({str(n): _text(list(cells)) for n, cells in enumerate(zip_longest(*node))})
            yield replace(sheet_of_grid(grid, here), name=name)
        elif any(isinstance(item, dict) for item in node):
            yield replace(sheet_of_records(node, here, depth), name=name)
    elif isinstance(node, dict) and node:
        if (records := _as_records(node)) is not None:
            yield replace(sheet_of_records(records, here, depth), name=name)
        else:
            for key, child in node.items():
                yield from _sheets(child, origin, f"{name}.{key}".lstrip("."), depth + 1)


def _as_records(node: dict[str, Any]) -> list[Any] | None:
    """An object that is itself a table: of columns, of matches by their ids, or of a single match."""
    values = list(node.values())
    if all(isinstance(value, dict) and value for value in values) and len(values) > 1:
        if all(key.isdigit() for key in values[0]):
            return [{name: column.get(row) for name, column in node.items()} for row in values[0]]
        if values[0].keys() == values[1].keys():
            return values
    if all(isinstance(value, list) and value and not isinstance(value[0], dict | list) for value in values):
        return [dict(zip(node, row, strict=True)) for row in zip_longest(*values)]
    entries = [value for value in values if isinstance(value, list) and value and isinstance(value[0], dict)]
    if not entries:
        return None if any(isinstance(value, dict | list) for value in values) else [node]
    roles = {parse_header(key).role for key in entries[0][0]}
    return [node] if len(entries) == 1 and "player" in roles and not roles & {"match", "date"} else None


def sheet_of_records(records: list[Any], origin: Origin, depth: int = 0) -> Sheet:
    columns = _flatten(records, "", origin, depth)
    # A list of objects in each record, such as a match's players, gives a row for each.
    while nested := [name for name, values in columns.items() if _holds(values, list)]:
        children = {name: [c for cell in columns[name] for c in _listed(cell)] for name in nested}
        name = max(nested, key=lambda key: (_has_players(children[key]), len(children[key])))
        parent = [at for at, cell in enumerate(columns[name]) for _ in _listed(cell)]
        depth += 2
        own = _flatten(children[name], "", origin, depth)
        _check_size(len(own) + len(columns), len(parent), origin)
        inherited = {
            f"match {key}" if key in own or key.lower() in ("id", "name") else key: [
                values[at] for at in parent
            ]
            for key, values in columns.items()
            if key not in nested
        }
        columns = (
            inherited
            | own
            | ({"match ref": [str(at + 1) for at in parent]} if _has_players(children[name]) else {})
        )
        origin = origin.gather(pl.Series(parent, dtype=pl.UInt32))
    return without_blank_rows(
        Sheet(pl.DataFrame({n: _text(values) for n, values in columns.items()}), origin)
    )


def _flatten(values: list[Any], name: str, origin: Origin, depth: int) -> _Columns:
    """Columns of plain values, and of lists of objects."""
    if depth > MAX_NESTING:
        raise _too_deep(origin)
    if _holds(values, dict):
        objects = [value if isinstance(value, dict) else {} for value in values]
    elif _holds(values, list):
        items = [item for value in values for item in _listed(value)]
        if _holds(items, dict):
            return {name: values}
        if not _holds(items, list):  # a list of names or scores is one cell, a line for each
            return {name: ["\n".join(str(item or "") for item in _listed(value)) or None for value in values]}
        objects = [{str(n): item for n, item in enumerate(_listed(value), 1)} for value in values]
    else:
        return {name: values}
    keys = dict.fromkeys(chain.from_iterable(objects))
    _check_size(len(keys), len(objects), origin)
    columns: _Columns = {}
    for key in keys:
        columns |= _flatten([item.get(key) for item in objects], f"{name} {key}".strip(), origin, depth + 1)
    return columns


def _holds(values: list[Any], kind: type) -> bool:
    return kind in set(map(type, values))


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _has_players(children: list[Any]) -> bool:
    keys = {key for child in children[:20] if isinstance(child, dict) for key in child}
    headers = [parse_header(key) for key in keys]
    return any(h.role in ("player", "player_id", "team") and not h.side for h in headers)


def _text(values: list[Any]) -> pl.Series:
    if not set(map(type, values)) <= {str, type(None)}:
        values = [value if value is None else str(value) for value in values]
    return pl.Series(values, dtype=pl.String).replace("", None)


def _check_size(columns: int, rows: int, origin: Origin) -> None:
    if columns > MAX_COLUMNS or columns * rows > MAX_SPARSE_CELLS:
        cause = f"The records are past the limit of {MAX_COLUMNS:,} fields or {MAX_SPARSE_CELLS:,} cells."
        raise origin.error(None, cause, "Save them as CSV or Parquet, with a row a player.", LimitError)


def _too_deep(origin: Origin) -> LimitError:
    cause = f"The JSON is nested past the limit of {MAX_NESTING} levels."
    return LimitError(cause, "Give a list of matches.", source=origin.name)
