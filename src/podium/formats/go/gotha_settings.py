"""How OpenGotha's parameters and Podium's settings correspond, in both directions."""

from collections.abc import Callable
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, SubElement

from podium.formats.go.common import lenient_grade, with_readable
from podium.tournaments.grades import grade_of_step, strength
from podium.tournaments.rules import Rules, changed_rules, default_rules

GENERAL, HANDICAP, PAIRING = "GeneralParameterSet", "HandicapParameterSet", "PairingParameterSet"
PLACEMENT = "PlacementParameterSet"
_CRITERIA_SLOTS = 6


class _Parameter(NamedTuple):
    section: str
    attribute: str
    default: str  # what OpenGotha assumes without it
    read: Callable[[str], object] = str
    write: Callable[[Any], str] = str


def _level(section: str, attribute: str, default: str, unlimited: str) -> _Parameter:
    def write(level: str) -> str:
        return unlimited if level in ("none", "auto") else grade_of_step(strength(level)[0]).upper()

    return _Parameter(section, attribute, default, lambda text: lenient_grade(text) or text, write)


def _doubled(attribute: str) -> _Parameter:
    halves = {"0": 0, "1": 0.5, "2": 1}
    return _Parameter(GENERAL, attribute, "0", lambda text: halves.get(text, text), lambda v: f"{2 * v:g}")


def _flag(attribute: str, default: str) -> _Parameter:
    return _Parameter(GENERAL, attribute, default, write=lambda value: str(value).lower())


def _seeding(attribute: str, default: str) -> _Parameter:
    prefix = "SPLITAND"
    return _Parameter(
        PAIRING, attribute, default, lambda text: text.removeprefix(prefix), lambda v: prefix + v.upper()
    )


# These decide the standings, so a file in which one is garbled is refused.
_SCORING = {
    "rounds": _Parameter(GENERAL, "numberOfRounds", "5"),
    "bar": _level(GENERAL, "genMMBar", "4D", "9D"),
    "floor": _level(GENERAL, "genMMFloor", "20K", "30K"),
    "zero": _level(GENERAL, "genMMZero", "30K", "30K"),
    "bye": _doubled("genMMS2ValueBye"),
    "absence": _doubled("genMMS2ValueAbsent"),
    "bye_wins": _doubled("genNBW2ValueBye"),
    "absence_wins": _doubled("genNBW2ValueAbsent"),
    "round_down": _flag("genRoundDownNBWMMS", "true"),
    "unplayed_half": _flag("genCountNotPlayedGamesAsHalfPoint", "false"),
}
_OTHERS = {
    "handicap_by": _Parameter(
        HANDICAP,
        "hdBasedOnMMS",
        "true",
        lambda text: "score" if text.lower() == "true" else "grade",
        lambda value: str(value == "score").lower(),
    ),
    "handicap_below": _level(HANDICAP, "hdNoHdRankThreshold", "1D", "9D"),
    "handicap_reduction": _Parameter(HANDICAP, "hdCorrection", "1"),
    "max_handicap": _Parameter(HANDICAP, "hdCeiling", "9"),
    "seeding": _seeding("paiMaSeedSystem1", "SPLITANDRANDOM"),
    "late_seeding": _seeding("paiMaSeedSystem2", "SPLITANDFOLD"),
    "seeding_rounds": _Parameter(PAIRING, "paiMaLastRoundForSeedSystem1", "2"),
    "title": _Parameter(GENERAL, "name", ""),
    "city": _Parameter(GENERAL, "location", ""),
    "director": _Parameter(GENERAL, "director", ""),
    "first_day": _Parameter(GENERAL, "beginDate", ""),
    "last_day": _Parameter(GENERAL, "endDate", ""),
    "komi": _Parameter(GENERAL, "komi", "7.5", lambda text: text.replace(",", "."), "{:g}".format),
}

_BY_SCORE = {"SOS": "sos", "SOSOS": "sosos", "SODOS": "sodos", "CUSS": "cuss"}
_CRITERIA = {
    **{"MMS": "score", "NBW": "wins", "CAT": "category", "Rank": "grade", "Rating": "rating"},
    **{"SDC": "direct", "DC": "direct_chain", "EXT": "ext", "EXR": "exr"},
    **{f"{theirs}M": ours for theirs, ours in _BY_SCORE.items()},
    **{f"{theirs}W": f"wins_{ours}" for theirs, ours in _BY_SCORE.items()},
    **{"SOSM-1": "sos1", "SOSM-2": "sos2", "SOSW-1": "wins_sos1", "SOSW-2": "wins_sos2"},
}
# With pairgoth's spellings
_READ_CRITERIA = {name.upper().replace("-", "M"): ours for name, ours in _CRITERIA.items()} | {
    "CATEGORY": "category",
    "EGFDC": "direct",
}
_NEAREST = {"STS": "score", "SOSTS": "sos", "SCOREX": "score"}

# The EGF's classes: the least basic minutes, those under Fischer time, and the least adjusted minutes
_CLASSES = {"A": (60, 45, 75), "B": (40, 30, 50), "C": (25, 20, 30)}
_OVERTIME = {"STDBYOYOMI": "Standard byo-yomi", "CANBYOYOMI": "Canadian byo-yomi", "FISCHER": "Fischer"}


def read_settings(root: Element, remarks: list[str]) -> Rules:
    def values(parameters: dict[str, _Parameter]) -> dict[str, object]:
        return {
            name: p.read(_section(root, p.section).get(p.attribute, p.default).strip())
            for name, p in parameters.items()
        }

    ranking = _read_ranking(root, remarks)
    limits = sorted(_section(root, GENERAL).iter("Category"), key=lambda c: c.get("number", "").zfill(3))
    given = values(_SCORING) | {
        "ranking": ranking,
        "categories": [c.get("lowerLimit", "30K") for c in limits],
    }
    rules = changed_rules(default_rules("mcmahon"), given)
    # An event that ranks by wins keeps its start scores, which its other figures may rest on.
    rules = rules._replace(system="swiss" if rules.by_wins else "mcmahon", game="Go")
    return with_readable(rules, values(_OTHERS) | _read_time(_section(root, GENERAL)), remarks)


def write_settings(root: Element, rules: Rules, before: Rules | None) -> None:
    """Write what differs from the settings `before`, so that a file's own parameters stay as they were."""

    def changed(*names: str) -> bool:
        return before is None or any(getattr(rules, name) != getattr(before, name) for name in names)

    for name, parameter in (_SCORING | _OTHERS).items():
        if changed(name) and (text := parameter.write(getattr(rules, name))):
            _section(root, parameter.section).set(parameter.attribute, text)
    general = _section(root, GENERAL)
    if changed("minutes"):
        general.attrib |= {"basicTime": f"{rules.minutes:.0f}", "complementaryTimeSystem": "SUDDENDEATH"}
    if changed("categories"):
        general.set("numberOfCategories", str(len(rules.categories) + 1))
        general[:] = [Element("Categories")] * bool(rules.categories)
        for number, level in enumerate(rules.categories, 1):
            SubElement(general[0], "Category", number=str(number), lowerLimit=_SCORING["bar"].write(level))
    if changed("ranking"):
        theirs = {ours: name for name, ours in _CRITERIA.items()}
        if _scores_are_wins(rules):
            theirs |= {ours: theirs[f"wins_{ours}"] for ours in (*_BY_SCORE.values(), "sos1", "sos2")}
            theirs["score"] = "NBW"
        names = [theirs[name] for name in rules.ranking if name in theirs] + ["NULL"] * _CRITERIA_SLOTS
        placement = _section(root, PLACEMENT)
        placement[:] = [Element("PlacementCriteria")]
        for number, name in enumerate(names[:_CRITERIA_SLOTS], 1):
            SubElement(placement[0], "PlacementCriterion", name=name, number=str(number))


def _scores_are_wins(rules: Rules) -> bool:
    """OpenGotha knows a Swiss event by its ranking on wins."""
    same_points = (rules.bye, rules.absence) == (rules.bye_wins, rules.absence_wins)
    return rules.bar == rules.floor == rules.zero and same_points and not rules.max_handicap


def _section(root: Element, tag: str) -> Element:
    """OpenGotha needs each section to be there, even if it is empty."""
    for path in ("TournamentParameterSet", tag):
        found = root.find(path)
        root = SubElement(root, path) if found is None else found
    return root


def _read_ranking(root: Element, remarks: list[str]) -> list[str]:
    slots = sorted(
        _section(root, PLACEMENT).iter("PlacementCriterion"), key=lambda c: c.get("number", "").zfill(3)
    )
    ranking = []
    for name in (slot.get("name", "NULL") for slot in slots):
        if ours := _READ_CRITERIA.get(name.upper().replace("-", "M")):
            ranking.append(ours)
        elif name.upper() not in ("NULL", "NONE"):
            ranking += [_NEAREST[name]] if name in _NEAREST else []
            remarks.append(
                f"Podium has no tie-break {name[:20]}, and ranks by {_NEAREST.get(name, 'the others')}."
            )
    return ranking or ["score", "sos", "sosos"]


def _read_time(general: Element) -> dict[str, object]:
    """The EGF adds 45 moves of byo-yomi, 60 of Canadian overtime or 120 of Fischer time."""

    def number(name: str, otherwise: int = 0) -> int:
        text = general.get(name, "").strip()
        return int(text) if text.isdecimal() and len(text) < 7 else otherwise

    basic, system = number("basicTime", number("time")), general.get("complementaryTimeSystem", "CANBYOYOMI")
    overtime = {
        "STDBYOYOMI": 45 * number("stdByoYomiTime"),
        "CANBYOYOMI": 60 * number("canByoYomiTime") // (number("nbMovesCanTime") or 1),
        "FISCHER": 120 * number("fischerTime"),
    }
    minutes = basic + overtime.get(system, 0) // 60
    reached = (
        name
        for name, least in _CLASSES.items()
        if basic >= least[system == "FISCHER"] and minutes >= least[2]
    )
    egf_class = next(reached, "X") if basic else ""
    if general.get("bInternet") == "true" and egf_class:
        egf_class = "D" if egf_class in ("A", "B") else "X"
    return {"minutes": minutes, "egf_class": egf_class, "comment": _OVERTIME.get(system, "") if basic else ""}
