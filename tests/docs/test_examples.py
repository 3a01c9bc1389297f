"""Each page's examples run in order, in an empty folder, and print what the page says that they print.

    ```sh              `podium` commands; `> FILE` may end one
    ```python          they share their names, and `podium` is imported
    ```text output     lines that the block before it printed; `...` stands for others
    ```csv games.csv   a file, saved under that name
    ```console         not run: it installs something, serves, or needs a server

A module in `tests/docs/files/` named after the page, such as `guides_go`, makes any other files.
"""

import contextlib
import importlib
import importlib.util
import io
from pathlib import Path

import pytest

import podium
from tests.docs.pages import PAGES, blocks
from tests.support import run_cli


def run_command(words):
    assert words[0] == "podium", f"{words} belongs in a console block"
    target = words[-1] if words[-2] == ">" else None
    done = run_cli(*(words[1:-2] if target else words[1:]))
    assert done.status == 0, f"{' '.join(words)}: {done.err}"
    if target:
        Path(target).write_text(done.out, encoding="utf-8")
    return done.out + done.err


def run_python(code, page, names):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(compile(code, page, "exec"), names)
    return printed.getvalue()


def make_files(page):
    module = "tests.docs.files." + page.removeprefix("docs/").removesuffix(".md").replace("/", "_").lower()
    podium.write(podium.read("example:catan"), "games.xlsx")
    if importlib.util.find_spec(module):
        importlib.import_module(module).make_files()


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "sh", "python")])
def test_a_pages_examples_work(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    make_files(page)
    names, printed = {"podium": podium}, ""
    for block in blocks(page):
        if block.language == "sh":
            printed = "".join(map(run_command, block.commands()))
        elif block.language == "python":
            printed = run_python(block.text, page, names)
        elif block.note == "output":
            shown = [" ".join(line.split()) for line in block.text.splitlines() if line.strip() != "..."]
            assert [line for line in shown if line not in " ".join(printed.split())] == [], printed
        elif block.note:
            Path(block.note).write_text(block.text, encoding="utf-8")
