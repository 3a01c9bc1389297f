"""Work out what a column holds from its header: "Team 1 Player 2", "winner_name", "Total VP"."""

import re
from collections.abc import Set
from dataclasses import dataclass
from functools import lru_cache

from podium.formats.vocabulary import FAMILIES, FILLERS, IDIOMS, MEMBERS, ORDINALS, PLURALS, ROLES, SYNONYMS
from podium.history.names import name_key, unaccented

_TOKEN = re.compile(r"\d+(?:(?:st|nd|rd|th)(?![a-z])|位|着|\.(?=\s|$))|\d+|[^\W\d_]+", re.IGNORECASE)
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_LONGEST_HEADER = 200

_PHRASES = {
    frozenset(phrase.split()): (role, preference)
    for role, phrases in ROLES.items()
    for preference, phrase in enumerate(phrases.split(", "))
}
_FAMILY = {side: family for family, sides in FAMILIES.items() for side in sides}
_KNOWN = {*SYNONYMS, *ORDINALS, *_FAMILY, *(word for phrase in _PHRASES for word in phrase)}
_ONLY_ALONE = ({"no"}, {"id"}, {"title"})  # "# players" is no match, and "title bout" no game
_OWNERS = frozenset({"player", "entrant", "team"})


@dataclass(frozen=True)
class Header:
    role: str = ""  # one of ROLES, or "" if unknown
    preference: int = 0  # among columns of one role, the lowest is used
    side: str = ""  # "2", "b", "2nd", "home", "winner"; "" if the column is not one side's
    member: str = ""  # within that side
    words: frozenset[str] = frozenset()  # all but the side and the member
    plural: bool = False

    @property
    def family(self) -> str:
        """Sides of one family play one another."""
        if self.side.isdigit():
            return "numbers"
        if self.side[:1].isdigit():
            return "finishing order"
        return "letters" if len(self.side) == 1 else _FAMILY.get(self.side, "")


def ordinal(number: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(0 if 10 < number % 100 < 20 else number % 10, "th")
    return f"{number}{ending}"


@lru_cache(maxsize=4096)
def parse_header(title: str) -> Header:
    title = title[:_LONGEST_HEADER]
    whole = _parse(title)
    return whole if whole.role or not _ASIDE.search(title) else _parse(_ASIDE.sub(" ", title))


def _parse(title: str) -> Header:
    typed = _words(title)
    typed = IDIOMS.get(" ".join(typed), " ".join(typed)).split()
    words = [_meaning(word) for word in typed]
    if "win" in words and set(words) & {*_OWNERS, "name", "score"} and not any(map(_is_side, words)):
        words[words.index("win")] = "winner"  # "Who won?" names the winner, while "Won?" is yes or no
    marks = [at for at, word in enumerate(words) if _is_side(word) or word in MEMBERS]
    rest = frozenset(word for at, word in enumerate(words) if at not in marks) - FILLERS
    if len(marks) > 2:
        return Header(words=rest)

    def precedence(at: int) -> tuple[bool, bool, bool]:
        return words[at] in MEMBERS, words[at] not in _FAMILY, words[at - 1 : at] != ["team"]

    side, member, *_ = [words[at] for at in sorted(marks, key=precedence)] + ["", ""]
    if side in MEMBERS:
        side, member = "", side
    role, preference = _role(rest, marked=bool(marks))
    return Header(role, preference, side, member, rest, not PLURALS.isdisjoint(typed))


def _role(words: frozenset[str], *, marked: bool) -> tuple[str, int]:
    if marked and (not words or words == {"team", "player"}):
        return "player", 0 if words else len(_PHRASES)
    if marked and words == {"id"}:
        return "player_id", 0
    # "Player score" is a score and "Match date" a date, if not as surely as the word alone.
    extras: list[Set[str]] = [set(), {"team"}, _OWNERS, {"game", "match"}]
    if marked:  # "1st place score", "Seat 2 name"
        extras += [{"place", "seat", "no"}, {"place", "seat", *_OWNERS}]
    for doubt, phrase in enumerate(words - extra for extra in extras):
        if phrase in _PHRASES and not (doubt and phrase in _ONLY_ALONE):
            role, preference = _PHRASES[phrase]
            return role, 2 * preference + bool(doubt)
    return "", 0


def _words(title: str) -> list[str]:
    words = []
    for token in _TOKEN.findall(re.sub(r"(?i)['’]s\b|\(s\)", "", title).replace("#", " no ")):
        plain = unaccented(name_key(token))
        if plain in _KNOWN or plain in IDIOMS or plain[:1].isdigit():
            words.append(plain)
        else:
            words += _compound(plain) or [unaccented(name_key(part)) for part in _HUMP.split(token)]
    return words


def _compound(word: str, parts: int = 3) -> list[str]:
    """The known words in "hometeam", "wteamid" or "scoreb"."""
    if word in _KNOWN and len(word) > 1:
        return [word]
    for cut in range(min(len(word) - 1, 12) if parts > 1 else 0, 0, -1):
        head, tail = word[:cut], word[cut:]
        if head in ("team", "player", "score", "pts", "goals") and tail in ("a", "b", "c", "d", "w", "l"):
            return [head, tail]
        leads = (head in _KNOWN and cut > 2) or (head in ("w", "l", "h", "a") and len(tail) > 3)
        if leads and (rest := _compound(tail, parts - 1)):
            return [head, *rest]
    return []


def _meaning(word: str) -> str:
    if found := re.fullmatch(r"([0-9]{1,6})(\D*)", word):
        return ordinal(int(found[1])) if found[2] else str(int(found[1]))
    return ordinal(ORDINALS[word]) if word in ORDINALS else SYNONYMS.get(word, word)


def _is_side(word: str) -> bool:
    return word in _FAMILY or bool(re.fullmatch(r"[0-9]{1,3}(?:st|nd|rd|th)?|[a-z]", word))
