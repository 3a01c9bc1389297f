"""The standings, and the cross-table that adds each round's games to them."""

import polars as pl

from podium import advice
from podium.tournaments.event import Entrant, Event
from podium.tournaments.scoring.at_tables import rank_tables
from podium.tournaments.scoring.ledger import Ledger
from podium.tournaments.scoring.ranking import Ranking, rank_two_player
from podium.tournaments.scoring.ratings import running_ratings
from podium.tournaments.starts import start_ratings

_ALWAYS = ("wins", "score", "sos", "sosos", "sodos")
SIGNS = {1.0: "+", 0.5: "=", 0.0: "-"}


def rounds_counted(event: Event, asked: int | None = None) -> int:
    """By default, the rounds up to the last one with a result."""
    if asked is not None:
        if asked:
            event.round(asked)
        return asked
    if event.rules.future_rounds:
        return event.rules.rounds
    begun = (at for at, one in enumerate(event.rounds, 1) if one.cut or any(g.has_result for g in one.games))
    return max(begun, default=0)


def rank(event: Event, rounds: int) -> Ranking:
    return rank_two_player(Ledger(event, rounds)) if event.rules.two_player else rank_tables(event, rounds)


def standings(
    event: Event, round: int | None = None, brief: bool = False, numbered: bool = False
) -> pl.DataFrame:
    """Best first, after a round. `brief` keeps to the figures that decide the ranking.

    A brief table has the entrants' numbers only if it is `numbered`.
    """
    rounds = rounds_counted(event, round)
    return _standings(event, rank(event, rounds), rounds, brief, numbered)


def remarks(event: Event, round: int | None = None) -> list[str]:
    """What a reader of the standings should know about them."""
    rounds, lines = rounds_counted(event, round), []
    if rounds > event.paired:
        lines.append(
            f"These figures count all {rounds} rounds, unplayed ones included, as OpenGotha's reports do."
            + advice.worded(f" {advice.option('round', event.paired)} gives them as they stand.", page="")
        )
    if any(one.cut for one in event.rounds[:rounds]):
        lines.append("Those who made the cut stand by their places after it. The figures are from before it.")
    if waiting := sum(game.is_open for one in event.rounds[:rounds] for game in one.games):
        lines.append(f"Games without a result so far: {waiting:,}.")
    return lines


def cross_table(event: Event, round: int | None = None, numbered: bool = False) -> pl.DataFrame:
    """The brief standings with a column for each round, in which opponents go by their `row`."""
    rounds = rounds_counted(event, round)
    ranking = rank(event, rounds)
    entrants = [event.entrants[at] for at in ranking.order]
    row_of = {entrant.number: row for row, entrant in enumerate(entrants, 1)}
    cells = {
        f"round_{at}": pl.Series([cell(event, at, entrant, row_of) for entrant in entrants], dtype=pl.String)
        for at in range(1, (len(event.rounds) if round is None else min(round, len(event.rounds))) + 1)
    }
    table = _standings(event, ranking, rounds, brief=True, numbered=numbered)
    return table.with_columns(**cells).with_row_index("row", 1)


def cell(event: Event, round: int, entrant: Entrant, row_of: dict[int, int]) -> str:
    """A player's round as the EGD writes it, such as 12+/w3. At larger tables: the place and the table."""
    game, rules = event.round(round).game_of.get(entrant.number), event.rules
    if not rules.two_player:
        if not game or game.is_bye:
            return "bye" if game else ""
        return f"{game.places[game.players.index(entrant.number)] if game.places else '?'} at {game.table}"
    if not game or game.is_bye:
        bye, absence = rules.free_points
        return "0" + SIGNS[bye if game else absence if entrant.is_absent(round) else 0]
    seat = game.players.index(entrant.number)
    sign = SIGNS[game.points[seat]] if game.points else "?"
    colour = "wb"[seat] if game.colours_known or game.handicap else "?"
    return f"{row_of[game.players[1 - seat]]}{sign}{'!' if game.forfeit else '/'}{colour}{game.handicap}"


def _standings(event: Event, ranking: Ranking, rounds: int, brief: bool, numbered: bool) -> pl.DataFrame:
    rules, figures = event.rules, dict(ranking.figures)
    table = pl.DataFrame(
        [(e.name, e.number, e.grade or None, e.club or None, e.country or None) for e in event.entrants],
        {"player": pl.String, "number": pl.Int64, **dict.fromkeys(("grade", "club", "country"), pl.String)},
        orient="row",
    )
    table = table.select(
        c
        for c in table
        if (c.count() or c.name == "player") and (c.name != "number" or numbered or not brief)
    )
    shown = [*rules.ranking, "wins"]
    if rules.system == "macmakko":
        figures |= {"start": start_ratings(event), "uncorrected": running_ratings(event, rounds, k=0)}
        shown = ["start", "uncorrected", "corrected", *shown]
        if any(unrated := [entrant.rating is None for entrant in event.entrants]):
            table = table.with_columns(unrated=pl.Series(unrated))
    if not rules.two_player:
        shown = ["games", *shown]
    if not brief:
        shown += [*_ALWAYS, *(("sos1", "sos2") if rules.two_player else ("victory_points", "share"))]
    # These were turned round so that more is better.
    for name in ("category", *(("victory_points", "share") if rules.lowest_wins else ())):
        if name in figures:
            figures[name] = 0 - figures[name]
    table = table.with_columns(
        pl.Series(
            name, figures[name], pl.Int64 if name in ("games", "category") else pl.Float64, strict=False
        )
        for name in dict.fromkeys(shown)
        if name != "grade"
    )
    return table[ranking.order].insert_column(0, pl.Series("rank", ranking.ranks, pl.Int64))
