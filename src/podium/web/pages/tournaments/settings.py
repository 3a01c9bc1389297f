"""A tournament's settings, and deleting it."""

from typing import NamedTuple

from fastapi import Response

from podium import advice, settings
from podium.league.tournaments.opened import Done
from podium.tournaments.rules import Rules, applies, figures_of
from podium.tournaments.setting_kinds import Day, Flag
from podium.web.forms import Submitted
from podium.web.pages.tournaments import words
from podium.web.pages.tournaments.desk import Directing, changes_in, of_one

router = of_one()

_GROUPS = {
    "The event": "system rounds cycles table smallest_table game rated more_rounds",
    "Scores and ranking": "ranking bar floor zero categories points bye absence bye_wins absence_wins "
    "edition k lowest_wins round_down unplayed_half future_rounds",
    "Handicaps": "max_handicap handicap_by handicap_reduction handicap_below",
    "Pairing": "club_gap country_gap seeding seeding_rounds late_seeding seed",
    "For reports": "title first_day last_day country city director egf_class komi minutes comment code",
}
_INPUTS: dict[type, str] = {Flag: "checkbox", Day: "date"}
_LABELS = {"k": "Corrections", "max_handicap": "Most stones", "table": "Seats"}


class Control(NamedTuple):
    name: str
    label: str
    kind: str  # an input's type
    value: str
    hint: str
    options: list[tuple[str, str]]


def controls(rules: Rules) -> dict[str, list[Control]]:
    about, shown = settings.describe(rules), settings.shown(rules)

    def control(name: str) -> Control:
        kind = _INPUTS.get(type(about[name]), "text")
        options = [
            (choice, words.SYSTEMS[choice][0] if name == "system" else choice.capitalize() or "Not set")
            for choice in about[name].choices
        ]
        hint = about[name].help + (f": {', '.join(figures_of(rules))}" if name == "ranking" else "")
        label = _LABELS.get(name, advice.label(name))
        return Control(name, label, kind, str(shown[name]), f"{hint}.", options)

    groups = {
        title: [control(n) for n in names.split() if applies(n, rules)] for title, names in _GROUPS.items()
    }
    return {title: found for title, found in groups.items() if found}


@router.get("/settings")
def show_settings(desk: Directing) -> Response:
    return desk.page("settings", groups=controls(desk.event.rules))


@router.post("/settings")
def save_settings(desk: Directing, form: Submitted) -> Response:
    def step() -> Done:
        changed = changes_in(form, Rules._fields)
        return desk.tournament.configure(**changed)._replace(summary="Saved the settings.")

    return desk.take(form, step, f"{desk.path}/settings", show_settings)


@router.post("/delete")
def delete(desk: Directing, form: Submitted) -> Response:
    def step() -> Done:
        return desk.tournament.delete(keep_games=form.flag("keep_games"), force=form.flag("force"))

    return desk.take(form, step, "/tournaments", show_settings, "Delete it")
