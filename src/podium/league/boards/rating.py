"""Keep a board's cached ratings equal to a replay of its matches.

Matches that follow the last one are rated from the cached records of their own players. Any other
change, and a model's refit, has the board replayed.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from podium.compiled import Ints
from podium.errors import ModelError
from podium.history.roster import Roster
from podium.league.boards import trails
from podium.league.matches import histories
from podium.league.settings import Board
from podium.league.transaction import Transaction
from podium.ratings.replay import Replay, can_continue, replay
from podium.ratings.state import State, first_state
from podium.store import boards, matches
from podium.store.boards import Part, Rated
from podium.store.frames import Frames
from podium.store.matches import UNDATED, Match

PAGE = 32  # players' records
_MOST_TO_CATCH_UP = 2000  # matches; beyond that, a replay of most leagues is quicker


@dataclass(frozen=True)
class Replayed:
    """A whole board, not yet stored."""

    rated: Rated
    records: Any  # by player id
    steps: Any
    players: Ints  # by step

    def parts(self) -> Iterator[Part]:
        return trails.cut(self.steps, self.players, lambda _: (0, b"")) if len(self.steps) else iter(())


class Stale(Exception):
    """A reader met a board that needs renewing. Replaying it first keeps writers from waiting for that."""

    def __init__(self, replayed: Replayed | None) -> None:
        self.replayed = replayed


def up_to_date(tx: Transaction, board: Board) -> Rated:
    ready = tx.replayed if tx.replayed and tx.replayed.rated.key == board.key else None
    if ready and holds(ready.rated, tx, board):  # matches that came since the reader asked can wait
        if board.key not in tx.rated:
            tx.rated[board.key] = _store(tx, ready, boards.read(tx.connection, board.key))
        return tx.rated[board.key]
    rated = tx.rated.get(board.key) or boards.read(tx.connection, board.key)
    if rated is None or not holds(rated, tx, board) or rated.through != tx.head.last_match:
        new = _to_catch_up(tx, board, rated) if rated and holds(rated, tx, board) else None
        if not tx.writing:
            raise Stale(replay_board(tx, board) if new is None else None)
        if rated and new is not None:
            rated = _extend(tx, board, rated, new)[0]
        else:
            rated = _store(tx, replay_board(tx, board), rated)
    tx.rated[board.key] = rated
    return rated


def rate_newest(tx: Transaction, board: Board, match: Match) -> dict[int, Any] | None:
    """The quick way for a match that was just added: its steps by member, or None if it is not that easy."""
    rated = boards.read(tx.connection, board.key) if board.live else None
    if rated and holds(rated, tx, board) and rated.through == match.id - 1 and _follow(board, rated, [match]):
        tx.rated[board.key], steps = _extend(tx, board, rated, [match])
        return steps
    return None


def holds(rated: Rated, tx: Transaction, board: Board) -> bool:
    return (rated.stamp, rated.epoch) == (board.stamp, tx.head.epoch)


def _to_catch_up(tx: Transaction, board: Board, rated: Rated) -> list[Match] | None:
    """The board's matches since it was rated, if they can be rated from its records."""
    most = _MOST_TO_CATCH_UP if board.live else 0
    ids = matches.added_after(tx.connection, rated.through, board.scope, most + 1)
    if len(ids) > most:
        return None
    new = matches.read(tx.connection, ids)
    return new if not new or _follow(board, rated, new) else None


def _follow(board: Board, rated: Rated, new: Sequence[Match]) -> bool:
    last = rated.last_played
    for match in new:
        # Undated matches borrow a date from later ones, and rounds at one time may trade places.
        if UNDATED in (last, match.played_at) or (
            last is not None and match.played_at < last + bool(match.round)
        ):
            return False
        last = match.played_at
    return can_continue(board.model, State(None, np.frombuffer(rated.league, board.layout[1])), len(new))


def _extend(
    tx: Transaction, board: Board, rated: Rated, new: Sequence[Match]
) -> tuple[Rated, dict[int, Any]]:
    """Rate further matches. Also gives each of their players' last step."""
    rated = rated._replace(through=tx.head.last_match)
    if not new:
        boards.write(tx.connection, rated, {}, [])
        return rated, {}
    new = [match._replace(game=tx.settings.game_of(match.game)) for match in new]
    history, ids, last_played = histories.of_matches(new, tx.people)
    numbers = sorted(set((ids // PAGE).tolist()))
    records = read_records(tx, board, rated, numbers)
    at = np.searchsorted(numbers, ids // PAGE) * PAGE + ids % PAGE
    plays = dict(zip(ids.tolist(), records["plays"][at].tolist(), strict=True))
    first = State(records["state"][at], np.frombuffer(rated.league, board.layout[1]))
    done = replay(board.model, history, first, traced=True)
    _tally(board, done, records, at)

    def open_part(player: int) -> tuple[int, bytes]:
        part, begun = divmod(plays[player], trails.STEPS_A_PART)
        return part, boards.read_part(tx.connection, rated.id, player, part) if begun else b""

    steps, players = trails.steps_of(done), ids[history.arrays.player]
    rated = rated._replace(last_played=last_played, league=done.state.league.tobytes())
    boards.write(tx.connection, rated, _pages(records, numbers), list(trails.cut(steps, players, open_part)))
    return rated, dict(zip(players.tolist(), steps, strict=True))


def replay_board(tx: Transaction, board: Board, stored: Frames | None = None) -> Replayed:
    people, played = tx.people, histories.load(tx, board.scope, stored)
    known = played.history.roster if played else Roster([])
    first, roster = first_state(board.model, known, people.start)
    listed = [people.find(name).id for name in roster.names[len(known) :]]
    ids = np.array([*(played.ids.tolist() if played else ()), *listed], np.int32)

    newcomer = np.zeros(1, board.layout[0])
    newcomer["state"] = first_state(board.model, Roster([""]), people.start)[0].players[0]
    records = newcomer.repeat((len(people.players) // PAGE + 1) * PAGE)
    records["state"][ids] = first.players
    league, steps, players = first.league, np.empty(0, trails.STEP), ids[:0]
    if played:
        try:
            done = replay(board.model, played.history, first, traced=True)
        except ModelError as error:
            where = f"Match {error.row}" if error.row else ""
            raise ModelError(error.cause, error.cure, source=where) from None
        _tally(board, done, records, ids)
        league, steps, players = done.state.league, trails.steps_of(done), ids[played.history.arrays.player]
    marks = board.key, board.stamp, tx.head.epoch, tx.head.last_match, played.last_played if played else None
    return Replayed(Rated(0, *marks, league.tobytes(), newcomer.tobytes()), records, steps, players)


def _store(tx: Transaction, replayed: Replayed, old: Rated | None) -> Rated:
    rated = replayed.rated._replace(id=old.id if old else boards.next_id(tx.connection))
    pages = _pages(replayed.records, range(len(replayed.records) // PAGE))
    boards.replace(tx.connection, rated, pages, replayed.parts())
    return rated


def _tally(board: Board, done: Replay, records: Any, at: Any) -> None:
    """Enter a replay in the records. `at` says where each of its players is."""
    history, arrays = done.history, done.history.arrays
    records["state"][at] = done.state.players
    records["plays"][at] += np.bincount(arrays.player, minlength=len(at))
    if board.points:  # tied sides share the points of the places that they take up
        first = arrays.first_side[history.match_of_side] + arrays.place - 1
        tied = np.bincount(first)[first]
        up_to = np.cumsum([0, *board.points])
        pooled = up_to.take(arrays.place - 1 + tied, mode="clip") - up_to.take(arrays.place - 1, mode="clip")
        earned = pooled / tied * arrays.rated[history.match_of_side]
        np.add.at(records["points"], at[arrays.player], earned[history.side_of_row])


def read_records(tx: Transaction, board: Board, rated: Rated, pages: Sequence[int] | None = None) -> Any:
    """The records on these pages or, without them, everyone's by player id."""
    stored = boards.read_pages(tx.connection, rated.id, pages)
    wanted = range(len(tx.people.players) // PAGE + 1) if pages is None else pages
    packed = bytearray().join(stored.get(page) or rated.newcomer * PAGE for page in wanted)
    return np.frombuffer(packed, board.layout[0])


def trail(tx: Transaction, board: Board, member: int, near: int | None = None) -> Any:
    """A member's steps on a board: all of them, or a stretch that holds the match `near`."""
    return trails.unpack(boards.read_trail(tx.connection, up_to_date(tx, board).id, member, near))


def _pages(records: Any, numbers: Sequence[int]) -> dict[int, bytes]:
    return {page: records[at * PAGE : (at + 1) * PAGE].tobytes() for at, page in enumerate(numbers)}


def check_rateable(tx: Transaction, match: Match) -> None:
    """Refuse a match that one of its boards could not rate, as that board could then not be read."""
    for board in tx.boards_with_rules():
        if board.picky and board.scope.holds(match):
            history = histories.of_matches([match._replace(played_at=0)], tx.people).history
            replay(board.model, history, first_state(board.model, history.roster)[0], traced=False)


def check_boards(tx: Transaction) -> None:
    """The same, after a change to many matches or to the rules."""
    for board in tx.boards_with_rules():
        if board.picky:
            up_to_date(tx, board)
