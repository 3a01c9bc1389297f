"""The default model's log loss on the real histories in ../shared, against the best peer's."""

from pathlib import Path

import polars as pl

import podium
from benchmarks.timing import print_table

HISTORIES = Path(__file__).parents[2] / "shared/data/histories"


def rows():
    for peers in pl.read_csv(HISTORIES / "peers.csv").partition_by("history"):
        name, peer, _, tuned = peers.sort("tuned").row(0)
        history = podium.read(HISTORIES / f"{name}.csv.gz")
        ours = podium.evaluate(history, "auto").table["log_loss"].item()
        shipped = peers["default"].min()
        yield (
            name,
            f"{len(history):,}",
            f"{ours:.4f}",
            f"{tuned:.4f} ({peer})",
            f"{ours - tuned:+.4f}",
            f"{shipped:.4f}",
        )


if __name__ == "__main__":
    print_table(
        ["History", "Matches", "`auto`", "Best tuned peer", "Difference", "Best peer as shipped"], rows()
    )
