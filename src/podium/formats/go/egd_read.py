"""Read an EGD table (.h0 to .h9, or a wall list saved as text) as a tournament."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import PurePath

import numpy as np

from podium.errors import quoted
from podium.formats.go.common import Imported, located, text_of, told_apart, with_readable, with_rounds
from podium.formats.go.egd_rows import HalfGame, Row, read_rows
from podium.formats.go.egd_write import RATINGS_COMMENT, SETTINGS_COMMENT
from podium.formats.source import Upload
from podium.history.limits import MAX_HANDICAP
from podium.tournaments.event import Event, Game
from podium.tournaments.grades import grade_of_step
from podium.tournaments.reports.standings import SIGNS
from podium.tournaments.rules import Rules, changed_rules, default_rules
from podium.tournaments.scoring.ledger import Ledger
from podium.tournaments.steps.details import with_details

_POINTS = {sign: points for points, sign in SIGNS.items()}
_EVEN = 9  # the reduction that stands for no handicaps at all
_WIDEST_STARTS = 45  # more than from 30k to 9d, so a column with a wider spread is no McMahon score


def read_table(file: Upload, encoding: str | None = None) -> Imported:
    headers, comments, rows = read_rows(file, text_of(file, encoding))
    remarks: list[str] = []
    digit = re.search(r"[0-9]", headers.get("HA", [""])[0]) or re.search(r"(?<=^\.h)[0-9]$", file.suffix)
    reduction = int(digit[0]) if digit else _EVEN
    games = _games(file, rows, reduction)
    own = _pairs(comments, SETTINGS_COMMENT)
    with located(file.name):
        given = own or _guessed(rows, games, reduction)
        rules = changed_rules(default_rules(given.get("system", "mcmahon")), given)
    rules = with_readable(rules, _details(headers), remarks)
    rules = rules._replace(rounds=max(len(rows[0].rounds), rules.rounds if own else 1))

    entrants, ratings = [], _pairs(comments, RATINGS_COMMENT)
    for number, row in enumerate(rows, 1):
        absent, (bye, absence) = set(), rules.free_points
        for at, half in enumerate(row.rounds, 1):
            points = None if half.opponent else _POINTS.get(half.sign, 0)
            if points == absence:
                absent.add(at)
            elif points == bye:
                games[at].append(Game(0, (number,)))
        with located(file.name, row.line):
            entrant = with_details(row.entrant, {"absent": absent, "rating": ratings.get(str(row.place))})
        entrants.append(replace(entrant, number=number))
    name = rules.title or PurePath(file.name).stem
    event = with_rounds(Event(name, rules, told_apart(entrants, remarks)), games)
    if rules.system == "mcmahon":
        event = _with_starts(event, [row.score for row in rows], guess=not own)
    if not own:
        remarks.append(
            f"The table states no system. Going by its scores, it is taken as {event.rules.system}."
        )
    return Imported(event, remarks, {number: row.line for number, row in enumerate(rows, 1)})


def _pairs(comments: Sequence[str], opening: str) -> dict[str, str]:
    """The KEY=VALUE pairs in those of Podium's own comments that begin so."""
    lines = (comment.removeprefix(opening) for comment in comments if comment.startswith(opening))
    return dict(pair.partition("=")[::2] for line in lines for pair in line.split())


def _details(headers: Mapping[str, list[str]]) -> dict[str, str]:
    first = {key: values[0] for key, values in headers.items()}
    place = [part.strip() for part in first.get("PC", "").split(",") if part.strip()]
    days = [day.strip() for day in first.get("DT", "").split(",")]
    details = {
        "title": first.get("EV"),
        "egf_class": first.get("CL"),
        "country": place.pop(0).upper() if place and len(place[0]) == 2 else "",
        "city": ", ".join(place),
        "first_day": days[0],
        "last_day": days[-1],
        "komi": first.get("KM", "").replace(",", "."),
        "minutes": first.get("TM", "").replace(",", "."),
        "comment": "; ".join(headers.get("CM", ())),
        "code": first.get("TC"),
    }
    return {name: value for name, value in details.items() if value} | {"game": "Go"}


def _games(file: Upload, rows: Sequence[Row], reduction: int) -> dict[int, list[Game]]:
    # Opponents go by row. Only where every row has a number of its own may the rows have been moved.
    places = [row.place for row in rows]
    numbered = None not in places and len(set(places)) == len(rows)
    labels = places if numbered else range(1, len(rows) + 1)
    number_of = {label: number for number, label in enumerate(labels, 1)}
    games: dict[int, list[Game]] = {at: [] for at in range(1, len(rows[0].rounds) + 1)}
    for number, row in enumerate(rows, 1):
        for at, half in enumerate(row.rounds, 1):
            if not half.opponent:
                continue
            if (other := number_of.get(half.opponent, number)) == number:
                cause = f"In round {at}, {quoted(half.text)} names no other player."
                raise file.error(cause, "Give the number of the opponent's row.", row.line)
            answer = rows[other - 1].rounds[at - 1]
            if number_of.get(answer.opponent) != number or not _agree(half, answer):
                raise file.error(
                    f"In round {at}, {row.entrant.name} has {quoted(half.text)}, but "
                    f"{rows[other - 1].entrant.name} (row {rows[other - 1].line}) has {quoted(answer.text)}.",
                    "Make both sides agree. If both won or both lost, mark each with !, as in 5-!w0.",
                    row.line,
                )
            if number < other:
                lead = row.entrant.grade_step - rows[other - 1].entrant.grade_step
                games[at].append(_game(len(games[at]) + 1, (number, other), half, answer, lead, reduction))
    return games


def _agree(one: HalfGame, other: HalfGame) -> bool:
    results = [{"+", "-"}, {"="}, {"?"}] + [{"+"}, {"-"}] * (one.forfeit and other.forfeit)
    stones = {one.stones, other.stones} - {None}
    return (
        {one.sign, other.sign} in results and len(stones - {0}) < 2 and not "" != one.colour == other.colour
    )


def _game(
    table: int, players: tuple[int, int], one: HalfGame, other: HalfGame, lead: int, reduction: int
) -> Game:
    coloured = bool(one.colour or other.colour)
    stones = max(one.stones or 0, other.stones or 0)
    if not coloured and one.stones is other.stones is None and reduction != _EVEN:
        stones = min(max(abs(lead) - reduction, 0), MAX_HANDICAP)
    is_white = one.colour == "w" or other.colour == "b" if coloured else lead >= 0
    step = 1 if is_white else -1
    points = () if one.sign == "?" else (_POINTS[one.sign], _POINTS[other.sign])[::step]
    forfeit = bool(points) and (one.forfeit or other.forfeit)
    return Game(table, players[::step], stones, points, forfeit=forfeit, colours_known=coloured or stones > 0)


def _guessed(rows: Sequence[Row], games: Mapping[int, list[Game]], reduction: int) -> dict[str, str]:
    halves = any(not half.opponent and half.sign == "=" for row in rows for half in row.rounds)
    stones = max((game.handicap for one in games.values() for game in one), default=0)
    return {
        "system": "mcmahon",
        "more_rounds": "yes",  # a table does not say whether the event is over
        "absence": "0.5" if halves else "0",
        "max_handicap": str(MAX_HANDICAP if stones else 0),
        "handicap_reduction": str(1 if reduction == _EVEN else reduction),
    }


def _with_starts(event: Event, scores: Sequence[float | None], guess: bool) -> Event:
    """Give everyone the start that the first score implies. If it implies none, the event is Swiss."""
    rounds = len(event.rounds)
    steps = np.array([entrant.grade_step for entrant in event.entrants])
    for round_down in (True, False) if guess else (event.rules.round_down,):
        trial = replace(event, rules=event.rules._replace(round_down=round_down))
        ledger = Ledger(trial, rounds)
        starts = np.array(scores, float) - (ledger.scores[:, -1] - ledger.start)
        if guess and _could_be_starts(starts, steps):
            trial = replace(trial, rules=_fitted(trial.rules, starts.astype(int), steps))
        elif guess or (starts % 1 != 0).any() or event.rules.by_wins:
            continue
        corrections = np.clip(starts - Ledger(trial, 0).start, -99, 99).astype(int).tolist()
        return trial.with_entrants(
            replace(entrant, correction=correction)
            for entrant, correction in zip(trial.entrants, corrections, strict=True)
        )
    if not guess:
        return event
    kept = {"absence": event.rules.absence, "max_handicap": event.rules.max_handicap}
    return replace(event, rules=changed_rules(event.rules, {"system": "swiss", **kept}))


def _could_be_starts(starts: np.ndarray, steps: np.ndarray) -> bool:
    if (starts % 1 != 0).any() or not starts.any() or abs(starts).max() > _WIDEST_STARTS:
        return False
    if not np.ptp(starts) or not np.ptp(steps):
        return not np.ptp(starts)
    return bool(np.corrcoef(starts, steps)[0, 1] > 0.5)


def _fitted(rules: Rules, starts: np.ndarray, steps: np.ndarray) -> Rules:
    """The zero, floor and bar under which the fewest players need a correction."""
    zero = max(Counter((steps - starts).tolist()).most_common(1)[0][0], 0)
    levels = starts + zero
    floor, bar = min(
        ((low, high) for low in np.unique(levels) for high in np.unique(levels) if low <= high),
        key=lambda ends: (np.count_nonzero(np.clip(steps, *ends) != levels), ends[1] - ends[0]),
    )
    return rules._replace(zero=grade_of_step(zero), floor=grade_of_step(floor), bar=grade_of_step(bar))
