"""The list of commands in `podium --help`, by what a user has come to do."""

from typing import Any

from typer.core import TyperGroup

SECTIONS = {
    "Rate a file or a league": ("rate", "predict", "features", "evaluate", "models"),
    "Keep a league": (
        *("new", "import", "record", "leaderboard", "matches", "explain", "correct", "void", "undo"),
        "log",
        *("player", "league", "export", "check"),
    ),
    "Serve it": ("demo", "serve", "token", "publish"),
    "Run tournaments": ("tournament", "schedule"),
    "Pay prizes": ("payout", "luck", "contest", "verify"),
}


class Overview(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for title, names in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl(
                    [(f"{name:<11}", self.commands[name].get_short_help_str(200)) for name in names]
                )
