"""The manual covers every command, setting and public name, and names nothing that is not there."""

import dataclasses
import re

import pytest
import typer.main

import podium
from podium.cli.main import app
from podium.cli.overview import SECTIONS
from podium.formats.options import ReadOptions
from podium.league.configuring import Options
from podium.prizes.registry import RULES
from podium.ratings.models.auto.traits import TRAITS
from podium.tournaments.rules import Rules
from tests.docs import python_reference
from tests.docs.command_reference import PAGE, leaves, reference
from tests.docs.pages import PAGES, blocks, text_of
from tests.support import ROOT

COMMANDS = dict(leaves("podium", typer.main.get_command(app)))


def missing_from(page, names):
    text = text_of(f"docs/reference/{page}.md")
    return [name for name in names if not re.search(rf"`{name}[`=]", text)]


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
    assert missing_from("auto", [trait.name for trait in TRAITS]) == []
    assert missing_from("tournaments", Rules._fields) == []


def test_every_option_of_reading_a_league_and_a_prize_rule_is_documented():
    assert missing_from("files", [option.name for option in dataclasses.fields(ReadOptions)]) == []
    assert missing_from("leagues", Options.__annotations__) == []
    rules = [name for rule in RULES.values() for name in (rule.name, *rule.settings._fields)]
    assert missing_from("contests", rules) == []


def test_every_public_name_is_in_the_reference():
    written = python_reference.PAGE.read_text(encoding="utf-8")
    assert written == python_reference.reference(), "run: python -m tests.docs.python_reference"


def test_every_environment_variable_is_documented():
    source = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("src/**/*.py"))
    manual = "".join(map(text_of, PAGES))
    assert {name for name in re.findall(r"PODIUM_[A-Z_]+", source) if name not in manual} == set()


def leads_somewhere(page, path, anchor):
    target = (ROOT / page).parent / path if path else ROOT / page
    if not anchor or not target.exists():
        return target.exists()
    headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
    return anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_every_link_leads_somewhere():
    found = re.compile(r"\]\(([^)#:]*)#?([^):]*)\)").findall
    links = [(page, *link) for page in PAGES for link in found(text_of(page))]
    assert links
    assert [link for link in links if not leads_somewhere(*link)] == []


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "console")])
def test_the_commands_that_are_not_run_exist_with_their_options(page):
    lines = [words for block in blocks(page, "console") for words in block.commands()]
    for words in (words for words in lines if words[0] == "podium"):
        command = COMMANDS.get(" ".join(words[:3])) or COMMANDS[" ".join(words[:2])]
        known = {name for option in command.params for name in option.opts + option.secondary_opts}
        assert {word for word in words if word.startswith("--")} <= known, words
