"""A tournament's settings, and the defaults of each system."""

from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

from podium import settings
from podium.errors import SettingError
from podium.history.grades import CLASS_WEIGHTS
from podium.history.limits import MAX_HANDICAP
from podium.settings import About
from podium.tournaments.grades import strength
from podium.tournaments.setting_kinds import Count, Day, Flag, Level, Several, Text, Word

MAX_ROUNDS = 200
MAX_PLANNED_ROUNDS = 100  # of a fixed schedule, which are searched all at once
MAX_ENTRANTS = 5000
MAX_TABLE = 100_000
MAX_SEATS = 40

TWO_PLAYER_SYSTEMS = ("macmakko", "mcmahon", "swiss", "round-robin")
TABLE_SYSTEMS = ("schedule", "swiss-tables")

# Each of these also exists as wins_sos and so on, where it counts wins in place of scores.
SCORE_FIGURES = ("sos", "sos1", "sos2", "sosos", "sodos", "cuss")
DIRECT_FIGURES = ("direct", "direct_chain")
TWO_PLAYER_FIGURES = (
    *("score", "wins", *SCORE_FIGURES, *DIRECT_FIGURES, "rating", "corrected", "opponents"),
    *(f"wins_{name}" for name in SCORE_FIGURES),
    *("grade", "category", "ext", "exr"),
)
TABLE_FIGURES = ("score", "wins", "victory_points", "share", "sos", "sosos", "sodos", "rating")

_SEEDINGS = ("fold", "slip", "random")
_FIGURE = Word("", choices=tuple(dict.fromkeys(TWO_PLAYER_FIGURES + TABLE_FIGURES)))


class Figures(Several):
    """Also reads SOS-1 as sos1, and `catan` as the Catan way."""

    def parse(self, name: str, given: object) -> Any:
        if str(given).strip().lower() == "catan":
            return ("wins", "victory_points", "share")
        return tuple(dict.fromkeys(super().parse(name, given)))


class Rules(NamedTuple):
    system: Annotated[
        str, Word("How players are paired and ranked", choices=TWO_PLAYER_SYSTEMS + TABLE_SYSTEMS)
    ] = "mcmahon"
    rounds: Annotated[int, Count("How many rounds; a round robin sets its own", 1, MAX_ROUNDS)] = 5
    more_rounds: Annotated[bool, Flag("Pairing may go past the last round, and adds one")] = False
    seed: Annotated[int, Count("The same seed draws the same lots", 0, 2**32)] = 0
    ranking: Annotated[
        tuple[str, ...], Figures("What ranks the players, then the tie-breaks", each=_FIGURE)
    ] = ("score", "sos", "sosos")
    # Scores
    bar: Annotated[
        str, Level("Nobody starts above this; auto follows the British guide", unbounded="auto")
    ] = "auto"
    floor: Annotated[str, Level("Nobody starts below this")] = "20k"
    zero: Annotated[str, Level("The grade whose start score is 0")] = "30k"
    bye: Annotated[float, About("What a bye adds to the score", 0, 1000)] = 1.0
    absence: Annotated[float, About("What an agreed absence adds to the score", 0, 1000)] = 0.5
    bye_wins: Annotated[float, About("What a bye adds to the wins", 0, 1)] = 1.0
    absence_wins: Annotated[float, About("What an agreed absence adds to the wins", 0, 1)] = 0.0
    round_down: Annotated[bool, Flag("Round down the sum of a player's byes and absences")] = True
    unplayed_half: Annotated[bool, Flag("In tie-breaks, an opponent's unplayed round is worth 1/2")] = False
    future_rounds: Annotated[bool, Flag("Until the next pairing, standings count the rounds to come")] = False
    categories: Annotated[
        tuple[str, ...], Several("The lowest grade of each category but the last", each=Level(""), most=9)
    ] = ()
    # Handicaps
    max_handicap: Annotated[int, Count("The most stones; 0 for even games", 0, MAX_HANDICAP)] = MAX_HANDICAP
    handicap_by: Annotated[str, Word("Which gap sets the stones", choices=("score", "grade", "rating"))] = (
        "score"
    )
    handicap_reduction: Annotated[int, Count("Stones taken off the gap", -1, MAX_HANDICAP)] = 1
    handicap_below: Annotated[str, Level("Stronger players count as this for handicaps")] = "1d"
    # Pairing
    club_gap: Annotated[float, About("The gap that is accepted to keep clubmates apart", 0, 9)] = 0.0
    country_gap: Annotated[float, About("The gap that is accepted to keep compatriots apart", 0, 9)] = 0.0
    seeding: Annotated[str, Word("Who meets whom in a score group", choices=_SEEDINGS)] = "random"
    seeding_rounds: Annotated[int, Count("The last round of that seeding", 0, MAX_ROUNDS)] = 2
    late_seeding: Annotated[str, Word("The seeding after that", choices=_SEEDINGS)] = "fold"
    cycles: Annotated[int, Count("How often each pair meets in a round robin", 1, 4)] = 1
    edition: Annotated[str, Word("MacMakko's rating formula", choices=("2021", "legacy"))] = "2021"
    k: Annotated[
        float, About("How often MacMakko's correction is applied", 0, 1000, whole=True, unbounded="settled")
    ] = float("inf")
    # Tables of three or more
    table: Annotated[int, Count("Seats at a full table", 3, MAX_SEATS)] = 4
    points: Annotated[
        tuple[float, ...],
        Several("Points for each place; without them, even steps down to 0", each=About("", -1e6, 1e6)),
    ] = ()
    smallest_table: Annotated[
        int, Count("Byes are given before smaller tables; 0 decides by itself", 0, MAX_SEATS)
    ] = 0
    lowest_wins: Annotated[bool, Flag("The lowest score wins a table")] = False
    # The league, and the federation's report
    game: Annotated[str, Text("The title that the league files the games under")] = ""
    rated: Annotated[bool, Flag("The played games go into the league, and feed its ratings")] = True
    title: Annotated[str, Text("The event's full name, for reports")] = ""
    first_day: Annotated[str, Day("The first day of play")] = ""
    last_day: Annotated[str, Day("The last day of play")] = ""
    country: Annotated[str, Text("The country's two letters")] = ""
    city: Annotated[str, Text("Where it is played")] = ""
    director: Annotated[str, Text("Who runs it")] = ""
    egf_class: Annotated[str, Word("The EGF's class; X is not rated", choices=("", *CLASS_WEIGHTS, "X"))] = ""
    komi: Annotated[float, About("Komi in even games", -400, 400)] = 6.5
    minutes: Annotated[float, About("Thinking time, adjusted for overtime as the EGF does", 0, 1e5)] = 0.0
    comment: Annotated[str, Text("A comment for the EGD, such as the overtime")] = ""
    code: Annotated[str, Text("The EGD's code for the event")] = ""

    @property
    def two_player(self) -> bool:
        return self.system in TWO_PLAYER_SYSTEMS

    @property
    def planned(self) -> bool:
        """Whether results do not steer the pairings, so that rounds can be paired ahead."""
        return self.system in ("round-robin", "schedule")

    @property
    def for_go(self) -> bool:
        """Whether grades and ratings, on the EGF's scale, say where players start."""
        return self.system in ("macmakko", "mcmahon")

    @property
    def by_wins(self) -> bool:
        """Whether wins come before the score in the ranking, and so make the pairing's groups."""
        return next((name for name in self.ranking if name in ("score", "wins")), "") == "wins"

    @property
    def free_points(self) -> tuple[float, float]:
        """What a bye and an absence add to the figure that leads."""
        return (self.bye_wins, self.absence_wins) if self.by_wins else (self.bye, self.absence)

    @property
    def zero_step(self) -> int:
        return 0 if self.zero == "none" else strength(self.zero)[0]


_LEVEL_START = {"bar": "30k", "floor": "30k", "absence": 0, "max_handicap": 0, "handicap_by": "grade"}
_AT_TABLES = _LEVEL_START | {"ranking": "score,wins,sos", "rounds": 3, "bye": 0}
_DEFAULTS: dict[str, Mapping[str, object]] = {
    "macmakko": {
        "ranking": "corrected,wins,opponents",
        **{"bar": "none", "floor": "none", "absence": 0, "handicap_by": "rating"},
    },
    "mcmahon": {},
    "swiss": _LEVEL_START | {"seeding": "slip", "late_seeding": "slip"},
    "round-robin": _LEVEL_START | {"ranking": "score,direct,sodos", "bye": 0, "bye_wins": 0},
    "schedule": _AT_TABLES,
    "swiss-tables": _AT_TABLES,
}

# Settings that mean nothing in the other systems
_ONLY_IN = {
    "table smallest_table points lowest_wins": TABLE_SYSTEMS,
    "max_handicap handicap_reduction handicap_below bar floor categories absence_wins round_down "
    "unplayed_half future_rounds egf_class komi minutes comment code": TWO_PLAYER_SYSTEMS,
    "club_gap country_gap seeding seeding_rounds late_seeding": ("macmakko", "mcmahon", "swiss"),
    "rounds more_rounds": ("macmakko", "mcmahon", "swiss", *TABLE_SYSTEMS),
    "handicap_by": ("mcmahon", "swiss", "round-robin"),
    "zero": ("mcmahon",),
    "edition k": ("macmakko",),
    "cycles": ("round-robin",),
}
_SYSTEMS_OF = {name: systems for names, systems in _ONLY_IN.items() for name in names.split()}


def default_rules(system: str) -> Rules:
    rules = settings.changed(Rules(), {"system": system}, "A tournament")
    return settings.changed(rules, _DEFAULTS[rules.system], "A tournament")


def changed_rules(rules: Rules, given: Mapping[str, object]) -> Rules:
    """A copy with the organiser's values. A new system brings its defaults where the old one's stood."""
    system = settings.changed(rules, given, "A tournament").system
    old, new = default_rules(rules.system), default_rules(system)
    rules = Rules._make(n if value == o else value for value, o, n in zip(rules, old, new, strict=True))
    rules = settings.changed(rules, given, "A tournament")
    _check(rules)
    return rules


def applies(setting: str, rules: Rules) -> bool:
    return rules.system in _SYSTEMS_OF.get(setting, _DEFAULTS)


def figures_of(rules: Rules) -> list[str]:
    """What this system can rank by."""
    return [
        name
        for name in (TWO_PLAYER_FIGURES if rules.two_player else TABLE_FIGURES)
        if rules.system == "macmakko" or name not in ("corrected", "opponents")
    ]


def _check(rules: Rules) -> None:
    known = figures_of(rules)
    if not rules.ranking or set(rules.ranking) - set(known):
        cause = f"A {rules.system} tournament cannot rank by {','.join(rules.ranking) or 'nothing'}."
        raise SettingError(cause, f"Choose from: {', '.join(known)}.")
    if not {rules.bar, rules.floor} & {"auto", "none"} and strength(rules.bar)[1] < strength(rules.floor)[1]:
        raise SettingError(
            f"The bar ({rules.bar}) is below the floor ({rules.floor}).", "Change one of them."
        )
    if rules.system == "schedule" and rules.rounds > MAX_PLANNED_ROUNDS:
        raise SettingError(f"A schedule has at most {MAX_PLANNED_ROUNDS} rounds.", "Plan fewer.")
    if "none" in rules.categories:
        raise SettingError("A category needs a lowest grade.", "Give grades, as in categories=1d,5k.")
    if rules.last_day and rules.last_day < rules.first_day:
        raise SettingError("The last day is before the first.", "Change one of them.")
    if rules.two_player and not {rules.bye, rules.absence, rules.bye_wins, rules.absence_wins} <= {0, 0.5, 1}:
        raise SettingError("A bye or an absence is worth 0, 0.5 or 1.", "Give one of these.")
