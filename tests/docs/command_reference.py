"""Make docs/reference/commands.md from the commands' own help: `python -m tests.docs.command_reference`."""

from collections import Counter

import typer.main

from podium.cli.main import app
from podium.cli.overview import SECTIONS
from tests.support import ROOT

PAGE = ROOT / "docs/reference/commands.md"
_COMMON = 6  # an option that this many commands share is explained once
_HEADING = """# Commands

The same text as `podium COMMAND --help`. `python -m tests.docs.command_reference` writes this page.

## Common options
"""


def leaves(path, command):
    if not hasattr(command, "commands"):
        yield path, command
    for name, inner in getattr(command, "commands", {}).items():
        yield from leaves(f"{path} {name}", inner)


def options(command):
    for option in command.params:
        if option.param_type_name == "option":
            names = ", ".join(option.opts + option.secondary_opts)
            yield names + (f" {option.metavar}" if option.metavar else ""), option.help or ""


def bullets(described):
    return "".join(f"\n- `{name}`{': ' * bool(text)}{text}" for name, text in described)


def reference():
    root = typer.main.get_command(app)
    sections = {
        title: [leaf for name in names for leaf in leaves(name, root.commands[name])]
        for title, names in SECTIONS.items()
    }
    uses = Counter(
        option for found in sections.values() for _, command in found for option in options(command)
    )
    parts = [_HEADING + bullets(option for option, count in uses.items() if count >= _COMMON)]
    for title, found in sections.items():
        parts.append(f"## {title}")
        for path, command in found:
            arguments = [
                p.metavar or p.name.upper() for p in command.params if p.param_type_name == "argument"
            ]
            common = [
                f"`{name.split()[0].rstrip(',')}`"
                for name, text in options(command)
                if uses[name, text] >= _COMMON
            ]
            own = bullets(option for option in options(command) if uses[option] < _COMMON)
            listed = own + (f"\n- {', '.join(common)}" if common else "")
            heading = f"### `{' '.join(['podium', path, *arguments])}`"
            parts.append(f"{heading}\n\n{' '.join(command.help.split())}\n{listed}".rstrip())
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
