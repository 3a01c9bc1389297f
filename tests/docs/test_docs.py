"""The manual is complete, and what it shows works."""

import re
import shlex

import pytest
import typer.main

import podium
from podium.cli.main import app
from podium.cli.overview import SECTIONS
from podium.ratings.models.auto.traits import TRAITS
from podium.tournaments.rules import Rules
from tests.docs.command_reference import PAGE, leaves, reference
from tests.support import ROOT, run_cli

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")), *sorted(ROOT.glob("benchmarks/*.md"))]
COMMANDS = dict(leaves("podium", typer.main.get_command(app)))


def text_of(name):
    return (ROOT / name).read_text(encoding="utf-8")


def blocks(page, language):
    found = re.findall(r"(?ms)^```(\w*)\n(.*?)^```", text_of(page))
    return [code for named, code in found if named in language]


def command_lines(page):
    lines = (line for code in blocks(page, ("", "sh")) for line in code.replace("\\\n", " ").splitlines())
    return [shlex.split(line, comments=True) for line in lines if line.startswith("podium ")]


def missing_from(page, names):
    text = text_of(f"docs/reference/{page}.md")
    return [name for name in names if f"`{name}`" not in text]


def pages_with(find):
    return pytest.mark.parametrize("page", [str(p.relative_to(ROOT)) for p in PAGES if find(p)])


def test_every_command_is_in_the_help_and_the_reference():
    assert sorted(name for names in SECTIONS.values() for name in names) == sorted(
        {path.split()[1] for path in COMMANDS}
    )
    assert PAGE.read_text(encoding="utf-8") == reference(), "run: python -m tests.docs.command_reference"


def test_every_model_and_setting_is_documented():
    models = text_of("docs/reference/models.md")
    for model, _, settings in podium.models().rows():
        assert f"`{model}`" in models
        assert all(setting.split("=")[0] in models for setting in settings.split()), model
    assert [
        trait.name for trait in TRAITS if f"`{trait.name}`" not in text_of("docs/reference/auto.md")
    ] == []
    assert [
        name for name in Rules._fields if f"`{name}`" not in text_of("docs/reference/tournaments.md")
    ] == []


def test_every_link_leads_somewhere():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\(([^)#:]+)[)#]", text_of(page))]
    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []


@pages_with(command_lines)
def test_the_commands_shown_exist_with_their_options(page):
    for words in command_lines(page):
        command = COMMANDS.get(" ".join(words[:3])) or COMMANDS[" ".join(words[:2])]
        known = {name for option in command.params for name in option.opts + option.secondary_opts}
        assert {word for word in words if word.startswith("--")} <= known, words


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A working folder with the spreadsheet that the examples mention."""
    monkeypatch.chdir(tmp_path)
    podium.write(podium.read("example:catan"), "games.xlsx")


@pytest.mark.usefixtures("folder")
@pages_with(lambda page: blocks(page, ("python",)))
def test_the_python_examples_run_without_an_error(page):
    names = {"podium": podium}
    for code in blocks(page, ("python",)):
        exec(compile(code, page, "exec"), names)


@pytest.mark.usefixtures("folder")
def test_the_rating_commands_run():
    assert [words for words in command_lines("docs/reference/rating.md") if run_cli(*words[1:]).status] == []
