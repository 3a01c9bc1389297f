"""How long commands take from a cold interpreter, with the compiled code cached."""

import subprocess
import sys

from benchmarks.timing import best_of, print_table


def seconds(*arguments):
    return best_of(lambda: subprocess.run([sys.executable, *arguments], capture_output=True, check=True), 7)


if __name__ == "__main__":
    floor = seconds("-c", "import numba, polars")
    commands = (
        "--help",
        "rate example:catan",
        "rate example:catan --model elo",
        "predict example:catan Ada Bram",
    )
    timed = [(f"`podium {command}`", seconds("-m", "podium", *command.split())) for command in commands]
    rows = [('`python -c "import numba, polars"`', floor), *timed]
    print_table(["Command", "Time", "Ratio"], ((name, f"{t:.2f} s", f"{t / floor:.2f}") for name, t in rows))
