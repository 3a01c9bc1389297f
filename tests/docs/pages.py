"""The manual's pages, and the fenced blocks in them."""

import re
import shlex
from typing import NamedTuple

from tests.support import ROOT

PAGES = [
    path.relative_to(ROOT).as_posix()
    for pattern in ("README.md", "docs/**/*.md", "benchmarks/*.md")
    for path in sorted(ROOT.glob(pattern))
]


class Block(NamedTuple):
    language: str
    note: str  # what follows the language on the fence's line
    text: str

    def commands(self):
        lines = self.text.replace("\\\n", " ").splitlines()
        return [words for line in lines if (words := shlex.split(line, comments=True))]


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, *languages):
    found = (Block(*parts) for parts in re.findall(r"(?ms)^```(\w*) ?([^\n]*)\n(.*?)^```", text_of(page)))
    return [block for block in found if not languages or block.language in languages]
