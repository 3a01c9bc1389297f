"""python -m benchmarks.sweep [PATTERN]: the lines that match, slowest first."""

import contextlib
import gc
import re
import sys
import tempfile

from benchmarks.sweep import commands, leagues, web
from benchmarks.timing import print_table
from podium.__main__ import GC_THRESHOLD

SCALES = (1, 100)
_LONG = 0.8  # seconds


def sweep(pattern):
    """In a folder with a league. Quick work is timed at its second run."""
    site, found = web.Site(), {}
    for lines, seconds in ((commands.LINES, commands.seconds), (site.lines(), site.seconds)):
        for line in filter(re.compile(pattern).search, lines):
            try:
                found[line] = took if (took := seconds(line)) > _LONG else seconds(line)
            except RuntimeError as refusal:
                print(f"Refused: {line}: {refusal}", file=sys.stderr)
    return found


def main(pattern=""):
    assert not commands.not_covered(), commands.not_covered()
    gc.set_threshold(GC_THRESHOLD)  # as in `podium serve`
    times = []
    for scale in SCALES:
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            leagues.build(scale)
            times.append(sweep(pattern))
    small, large = times
    rows = [
        (
            f"`{line.rpartition('; ')[2][:70]}`",
            f"{small[line]:.3f} s",
            f"{took:.3f} s",
            f"{took / small[line]:.1f}",
        )
        for line, took in sorted(large.items(), key=lambda item: -item[1])
        if line in small
    ]
    print_table(["Command or request", "Small", "Large", "Ratio"], rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
