"""Rating speed against the peer libraries. Needs the `bench` extra, and ../shared for the real histories."""

import subprocess
import sys
import tempfile
from pathlib import Path

import polars as pl

import podium
from benchmarks.timing import best_of, made_up_league, print_table

HISTORIES = Path(__file__).parents[2] / "shared/data/histories"
MILLION = 1_000_000


def ours(table, model):
    return best_of(lambda: podium.rate(table, model).leaderboard)


def orders(table):
    """Each match's players and places, best first, as Python lists."""
    grouped = table.sort("match", "place").group_by("match", maintain_order=True).agg("player", "place")
    return grouped.select("player", "place").rows()


def evalica_seconds(table):
    import evalica

    ranked = table.sort("match", "place")["player"]
    winners, losers = ranked[::2].to_list(), ranked[1::2].to_list()
    outcomes = [evalica.Winner.X] * len(winners)
    return best_of(lambda: evalica.elo(winners, losers, outcomes))


def one_by_one_seconds(table, new, rate, sample):
    """A pure-Python peer costs the same for every match, so time a sample and scale it up."""
    matches = orders(table.filter(pl.col("match") <= sample))

    def run():
        ratings = {}
        for names, _ in matches:
            rated = rate([[ratings.get(name) or new()] for name in names])
            ratings.update((name, team[0]) for name, team in zip(names, rated, strict=True))

    return best_of(run, 2) * table["match"].max() / sample


def elo_mmr_seconds(table):
    import elo_mmr_py as mmr

    table = table.with_columns(place=pl.col("place").rank("min").over("match") - 1)
    table = table.with_columns(last=pl.col("place").rank("max").over("match") - 1).sort("match", "place")
    contests = [
        mmr.Contest(contest.select("player", "place", "last").rows(), time_seconds=at)
        for at, contest in enumerate(table.partition_by("match"))
    ]
    return best_of(lambda: mmr.rate(contests, system=mmr.EloMmrConfig("mmr-fast")), 1)


def choix_seconds(table):
    import choix

    numbered = table.with_columns(pl.col("player").rank("dense") - 1)
    rankings = [names for names, _ in orders(numbered)]
    return best_of(lambda: choix.ilsr_rankings(table["player"].n_unique(), rankings, alpha=0.01), 2)


def against_peers():
    import trueskill
    from openskill.models import PlackettLuce

    duels, tables, weng_lin = made_up_league(MILLION, 2), made_up_league(MILLION, 4), PlackettLuce()
    openskill = one_by_one_seconds(tables, weng_lin.rating, weng_lin.rate, 40_000)
    yield "A million duels", "elo", ours(duels, "elo"), "evalica", evalica_seconds(duels)
    work = "A million tables of four"
    yield work, "plackett-luce", ours(tables, "plackett-luce"), "openskill", openskill
    peer = one_by_one_seconds(tables, trueskill.Rating, trueskill.rate, 3000)
    yield work, "thurstone", ours(tables, "thurstone"), "trueskill", peer
    yield work, "auto", ours(tables, "auto"), "openskill", openskill
    if HISTORIES.is_dir():
        table = pl.read_csv(HISTORIES / "codeforces.csv.gz")
        yield "codeforces", "auto", ours(table, "auto"), "Elo-MMR-Py", elo_mmr_seconds(table)
        table = pl.read_csv(HISTORIES / "mahjong_dk_mcr.csv.gz")
        yield "mahjong_dk_mcr", "batch", ours(table, "batch"), "choix", choix_seconds(table)


def at_ten_times():
    """Each size in a process of its own, so that the peak is that of loading a frame and rating it."""
    with tempfile.TemporaryDirectory() as folder:
        paths = [f"{folder}/{size}.parquet" for size in (1, 10)]
        for size, path in zip((1, 10), paths, strict=True):
            made_up_league(size * MILLION, 4).write_parquet(path)
        for model in ("auto", "plackett-luce", "elo"):
            commands = ([sys.executable, "-m", "benchmarks.ratings", path, model] for path in paths)
            (small, _), (large, peak) = (map(float, subprocess.check_output(c).split()) for c in commands)
            yield model, f"{small:.2f} s", f"{large:.2f} s", f"{large / small:.1f}", f"{peak:.1f} GB"


def peak_gigabytes():
    """From Linux's own count, as getrusage would include the parent's peak."""
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e9


if __name__ == "__main__":
    if len(sys.argv) == 3:
        frame = pl.read_parquet(sys.argv[1])
        print(best_of(lambda: podium.rate(frame, sys.argv[2]).leaderboard, 2), peak_gigabytes())
    elif sys.argv[1:] == ["scale"]:
        print_table(["Model", "One million", "Ten million", "Ratio", "Peak memory"], at_ten_times())
    else:
        rows = (
            (work, f"`{model}`", f"{own:.3f} s", peer, f"{theirs:.2f} s", f"{theirs / own:.1f}")
            for work, model, own, peer, theirs in against_peers()
        )
        print_table(["Work", "Model", "Podium", "Peer", "Peer's time", "Times as fast"], rows)
