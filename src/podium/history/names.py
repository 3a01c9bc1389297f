"""The one rule for when two spellings are one player."""

import re
import unicodedata

# Marks that copying and pasting leaves behind. Joiners stay: some scripts and emoji need them.
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_ACCENTS = re.compile("[\u0300-\u036f]")
# Letters that Unicode does not take apart into a plain letter and an accent
_STROKED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def tidy_name(name: str) -> str:
    """A name as it is shown: as typed, less stray blanks and invisible marks."""
    if not name.isascii():
        name = unicodedata.normalize("NFC", _INVISIBLE.sub("", name))
    return " ".join(name.replace("\0", "").split())


def name_key(name: str) -> str:
    """Equal for spellings that differ only in letter case, blanks or how Unicode stores them."""
    name = tidy_name(name)
    if name.isascii():
        return name.lower()
    return unicodedata.normalize("NFKC", name.casefold()).replace("’", "'")


def unaccented(key: str) -> str:
    """Lower-case text as someone would type it on a keyboard without accents."""
    if key.isascii():
        return key
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", key))).translate(
        _STROKED
    )
