"""Write a tournament as the table that the European Go Database takes."""

import textwrap
from dataclasses import replace

from podium import advice, settings
from podium.formats.go.common import Exported, name_parts, naming_remarks
from podium.tournaments.errors import TournamentError, listed
from podium.tournaments.event import Entrant, Event
from podium.tournaments.grades import grade_of_step
from podium.tournaments.progression import open_tables
from podium.tournaments.reports.standings import cell, rank
from podium.tournaments.rules import Rules, default_rules
from podium.tournaments.scoring.ranking import Ranking

# The format has no place for the system or for ratings. They go into comments.
SETTINGS_COMMENT = "Podium settings: "
RATINGS_COMMENT = "Podium ratings: "

_HEADINGS = {"score": "MMS", "wins": "NBW", "corrected": "Corr", "opponents": "Opp"}
_REPORTED = ("first_day", "country", "city", "egf_class", "minutes")


def write_table(event: Event, forfeits: bool = True) -> Exported:
    """Players who were never paired are left out. Without `forfeits`, those are written as free rounds."""
    rounds = len(event.rounds)
    if not rounds:
        raise TournamentError(
            "No round is paired, so there is nothing to report.", "OpenGotha's .xml holds the entries."
        )
    ranking = rank(event, rounds)
    paired = {player for one in event.rounds for player in one.game_of}
    order = [at for at in ranking.order.tolist() if event.entrants[at].number in paired]
    entrants = [event.entrants[at] for at in order]
    row_of = {entrant.number: row for row, entrant in enumerate(entrants, 1)}
    columns = _columns(event.rules, ranking)
    ratings = " ".join(f"{row}={e.rating:z.10g}" for row, e in enumerate(entrants, 1) if e.rating is not None)
    headings = " ".join(f"{_HEADINGS.get(name, name.upper()):>4}" for name in columns)
    lines = [
        *_headers(event),
        *(f"; {RATINGS_COMMENT}{line}" for line in textwrap.wrap(ratings, 80, break_on_hyphens=False)),
        ";",
        f"; Pl {'Name':<31} Rk Co Club {headings}",
    ]
    marked = _without_double_results(event)
    for row, (at, entrant) in enumerate(zip(order, entrants, strict=True), 1):
        scores = [*(_score(ranking.figures[name][at]) for name in columns), *"0000"][:4]
        games = [_padded(cell(marked, number, entrant, row_of), forfeits) for number in range(1, rounds + 1)]
        line = f"{row:>4} {_person(entrant)}{''.join(f' {score:>4}' for score in scores)} {' '.join(games)}"
        lines.append(f"{line} |{entrant.pin}" if entrant.pin else line.rstrip())
    text = "\n".join(lines) + "\n"
    # OpenGotha reads Latin-9. Names that it cannot hold are worth more than OpenGotha's view of them.
    latin = text.encode("iso8859-15", "replace")
    data = latin if latin.decode("iso8859-15") == text else text.encode()
    return Exported(data, _remarks(marked, entrants, forfeits))


def _columns(rules: Rules, ranking: Ranking) -> list[str]:
    """A McMahon score comes first, as it implies the start. OpenGotha would take a minus sign for a game."""
    first = ["score"] if rules.system == "mcmahon" and not rules.by_wins else []
    return list(dict.fromkeys(first + [n for n in rules.ranking if ranking.figures[n].min() >= 0]))[:4]


def _headers(event: Event) -> list[str]:
    rules = event.rules
    headers = {
        "TC": rules.code,
        "CL": rules.egf_class,
        "EV": rules.title or event.name,
        "PC": f"{rules.country.upper()}, {rules.city}" if rules.country or rules.city else "",
        "DT": rules.first_day and f"{rules.first_day},{rules.last_day or rules.first_day}",
        "HA": f"h{max(rules.handicap_reduction, 0) if rules.max_handicap else 9}",
        "KM": f"{rules.komi:g}",
        "TM": f"{rules.minutes:g}" if rules.minutes else "",
        "CM": rules.comment,
    }
    lines = [f"; {key}[{value}]" for key, value in headers.items() if value]
    return [*lines, f"; {SETTINGS_COMMENT}{_system(rules)}"]


def _system(rules: Rules) -> str:
    if rules.system == "round-robin":  # its lots cannot be written, so it comes back as a Swiss event
        rules = rules._replace(system="swiss")
    shown, usual = settings.shown(rules), settings.shown(default_rules(rules.system))
    names = Rules._fields[: Rules._fields.index("table")]
    changed = (n for n in names if n == "system" or (shown[n] != usual[n] and n != "future_rounds"))
    return " ".join(f"{name}={shown[name]}" for name in changed)


def _without_double_results(event: Event) -> Event:
    """A game that both won or both lost cannot be rated, and is marked like a forfeit."""
    rounds = (
        one.with_games(
            replace(game, forfeit=True) if game.points and not game.finish else game for game in one.games
        )
        for one in event.rounds
    )
    return replace(event, rounds=tuple(rounds))


def _person(entrant: Entrant) -> str:
    name = " ".join(_word(part) for part in name_parts(entrant))
    grade = entrant.grade or grade_of_step(entrant.grade_step)
    country = entrant.country.upper() if len(entrant.country) == 2 and entrant.country.isalpha() else "XX"
    club = _word(entrant.club)[:4] or "xxxx"
    return f"{name:<30} {grade:>3} {country} {club if any(map(str.isalpha, club)) else club[:3] + '_':<4}"


def _word(text: str) -> str:
    return text.translate(str.maketrans(" ;|,", "____"))


def _score(value: float) -> str:
    return f"{value:z.0f}" if value % 0.25 else f"{value:z.10g}"


def _padded(text: str, forfeits: bool) -> str:
    if "!" in text and not forfeits:
        text = "0" + text[text.index("!") - 1]
    return f"{text + '   ' * text.startswith('0'):>8}"


def _remarks(event: Event, entrants: list[Entrant], forfeits: bool) -> list[str]:
    remarks = naming_remarks(entrants)
    if idle := len(event.entrants) - len(entrants):
        remarks.append(f"Left out the players who were never paired ({idle:,}).")
    if missing := open_tables(event, len(event.rounds) + 1):
        remarks.append(f"Results are missing, and written as ?: {missing}.")
    if unset := [name for name in _REPORTED if not getattr(event.rules, name)]:
        names = (advice.worded(name, page=advice.label(name)) for name in unset)
        remarks.append(f"The EGD also wants these settings: {', '.join(names)}.")
    if cut := [e.name for e in entrants if len(e.club) > 4 or len(e.country) not in (0, 2)]:
        remarks.append(f"A club takes four letters and a country two. Check those of: {listed(cut)}.")
    if forfeits and any(game.forfeit for one in event.rounds for game in one.games):
        without = advice.worded("forfeits=False", terminal="--no-forfeits", http="forfeits=false")
        cure = advice.worded(f" {without} writes them as free rounds.", page="")
        remarks.append(f"Games that are not to be rated are marked with !.{cure}")
    return remarks
