"""Take an EGD table apart into its headers, its players and what each row says of each round."""

import re
from typing import NamedTuple

from podium.errors import quoted
from podium.formats.go.common import lenient_grade, located, unless_placeholder
from podium.formats.source import Upload
from podium.tournaments.event import Entrant
from podium.tournaments.grades import tidy_grade
from podium.tournaments.rules import MAX_ENTRANTS, MAX_ROUNDS
from podium.tournaments.steps.details import new_entrant

_HEADER = re.compile(r"[;\s]*([A-Za-z]{2})\s*\[(.*)\]")
_HALF_GAME = re.compile(r"([0-9]{1,5})([-+=?])(!?)/?([wb?]?)([0-9]?)(!?)")
_FREE = {"--": "0-", "-": "0-", "free": "0+", "bye": "0+"}  # as some wall lists have them
_PLACE = re.compile(r"\(?([0-9]{1,5})[.)=]*|[-=\"]")
# Latin-9 has no ½, so it turns up as œ or ?, and quarters as Œ and Ÿ.
_SCORE = re.compile(r"(-?[0-9]{1,7}(?:[.,][0-9]+)?)?([=½œ?¼¾ŒŸ]?)")
_SPLIT_GRADE = re.compile(r"(?i)(?<=\s)([0-9]{1,2}) (kyu|dan|pro)(?=\s)")
_LONGEST_LINE, _MOST_LINES = 20 * MAX_ROUNDS, 10 * MAX_ENTRANTS
_LONGEST_TEXT = 3_000_000  # enough for the most players over fifty rounds
_NO_TABLE = "Check that this is an EGD table."


class HalfGame(NamedTuple):
    """One player's side of a round."""

    text: str
    opponent: int  # 0 where there was none
    sign: str
    forfeit: bool
    colour: str  # w, b, or nothing
    stones: int | None


class Row(NamedTuple):
    line: int
    place: int | None
    entrant: Entrant
    score: float | None  # the first of its score columns
    rounds: list[HalfGame]


def read_rows(file: Upload, text: str) -> tuple[dict[str, list[str]], list[str], list[Row]]:
    """The values under each header, the other comments, and the players."""
    headers: dict[str, list[str]] = {}
    comments, lines = [], []
    file.check_limit("characters", len(text), _LONGEST_TEXT, _NO_TABLE)
    file.check_limit("lines", max(text.count("\n"), text.count("\r")), _MOST_LINES, _NO_TABLE)
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        file.check_limit("characters a line", len(line), _LONGEST_LINE, _NO_TABLE)
        if found := _HEADER.match(line):
            headers.setdefault(found[1].upper(), []).append(found[2].strip())
        elif line.lstrip().startswith((";", "#")):
            comments.append(line.strip("; \t"))
        else:
            body, _, pin = line.partition(";")[0].partition("|")
            words = _SPLIT_GRADE.sub(r"\1\2", body).split()
            # A title, a line of column names or a footer has neither a game nor a grade after a place.
            is_player = any(map(_is_surely_game, words[2:])) or (
                len(words) > 2 and words[0].isdecimal() and any(map(tidy_grade, words[2:]))
            )
            if is_player:
                lines.append((number, words, "".join(pin.split()[:1])))
                file.check_limit("players", len(lines), MAX_ENTRANTS, "Split the event into sections.")
    if not lines:
        raise file.error(
            "There are no players in it.", "An EGD table has a row of name, grade and games for each."
        )
    rounds = _count_rounds([words for _, words, _ in lines])
    file.check_limit("rounds", rounds, MAX_ROUNDS, _NO_TABLE)
    return headers, comments, [_row(file, line, words, pin, rounds) for line, words, pin in lines]


def _half_game(word: str) -> HalfGame | None:
    found = _HALF_GAME.fullmatch(_FREE.get(word.lower(), word.lower()).replace("−", "-").replace("–", "-"))
    if not found:
        return None
    stones = int(found[5]) if found[5] else None
    return HalfGame(word, int(found[1]), found[2], bool(found[3] or found[6]), found[4].strip("?"), stones)


def _is_surely_game(word: str) -> bool:
    """45= can be a score of 45½, and a dash anything."""
    return bool(word[0].isdecimal() and _half_game(word) and not _SCORE.fullmatch(word))


def _count_rounds(rows: list[list[str]]) -> int:
    """From the right, as far as some row surely has a game, and on while a whole column answers itself."""
    rounds = 0
    for words in rows:
        for back, word in enumerate(reversed(words), 1):
            if not _half_game(word):
                break
            rounds = max(rounds, back * _is_surely_game(word))
    while all(len(words) > rounds for words in rows):
        opponents = [half.opponent if (half := _half_game(words[-rounds - 1])) else -1 for words in rows]
        answered = (
            other == 0 or (0 < other <= len(rows) and other != own and opponents[other - 1] == own)
            for own, other in enumerate(opponents, 1)
        )
        if not any(opponents) or not all(answered):
            break
        rounds += 1
    return rounds


def _row(file: Upload, line: int, words: list[str], pin: str, rounds: int) -> Row:
    split = max(len(words) - rounds, 0)
    head, halves = words[:split], [_half_game(word) for word in words[split:]]
    if None in halves or not head:
        wrong = next((word for word in reversed(words) if not _half_game(word)), "")
        cure = f"Each row needs {rounds} games such as 12+/w3, with 0+, 0= or 0- for a round without one."
        raise file.error(f"Cannot read {quoted(wrong)} as a game, or a round is missing.", cure, line)
    place = None
    while head and (found := _PLACE.fullmatch(head[0])):  # some lists number both rows and places
        place = place or int(found[1] or 0) or None
        head = head[1:]
    at = next(
        (at for read in (tidy_grade, lenient_grade) for at in range(1, len(head)) if read(head[at])), None
    )
    if at is None:
        raise file.error("This row has no grade after the name.", "Add one, such as 5k or 2d.", line)
    names, grade, rest = head[:at], lenient_grade(head[at]), head[at + 1 :]
    first_score = next(
        (n for n, word in enumerate(rest) if _SCORE.fullmatch(word) and word != "?"), len(rest)
    )
    labels = rest[:first_score]
    country = labels.pop(0) if labels and len(labels[0]) <= (3 if labels[1:] else 2) else ""
    if strays := [word for word in rest[first_score:] if _is_surely_game(word)]:
        raise file.error(
            f"Cannot read the games from {quoted(strays[0])} on.", "Write each as in 12+/w3.", line
        )
    surname, comma, first_name = " ".join(names).partition(",")
    if not comma and len(names) > 1:
        surname, first_name = " ".join(names[:-1]), names[-1]
    with located(file.name, line):
        entrant = new_entrant(
            surname=surname.replace("_", " "),
            first_name=first_name.replace("_", " "),
            grade=grade,
            country=unless_placeholder(country).upper(),
            club=unless_placeholder(" ".join(labels)).replace("_", " "),
            pin=unless_placeholder(pin),
        )
    return Row(line, place, entrant, _score(rest[first_score:]), list(filter(None, halves)))


def _score(words: list[str]) -> float | None:
    found = _SCORE.fullmatch(words[0]) if words else None
    return float((found[1] or "0").replace(",", ".")) + 0.5 * bool(found[2]) if found else None
