"""Read a file typed into a test, and show its matches in a line."""

import textwrap

import podium
from podium.formats.source import Upload


def upload(text, name="games.csv"):
    return Upload(name, text if isinstance(text, bytes) else textwrap.dedent(text).lstrip("\n").encode())


def read(text, name="games.csv", **options):
    return podium.read(upload(text, name), **options)


def told(history):
    """In playing order: "Ann > Bo = Cy; Ann & Bo > Cy & Di"."""
    matches = []
    for match in history.to_frame().partition_by("match", maintain_order=True):
        places = {}
        for row in match.sort("place", "player").iter_rows(named=True):
            side = row.get("team") or row["player"]
            places.setdefault(row["place"], {}).setdefault(side, []).append(row["player"])
        matches.append(" > ".join(" = ".join(map(" & ".join, tied.values())) for tied in places.values()))
    return "; ".join(matches)
