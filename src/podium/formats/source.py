"""Fetch a file's bytes, within the limits."""

import codecs
import io
import re
import sys
import zlib
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from podium import advice
from podium.errors import InputError, LimitError, SettingError, quoted
from podium.history.limits import FREELY_UNPACKED_BYTES, MAX_FILE_BYTES, MAX_PACKING_RATIO

EXAMPLES = {"example:catan": Path(__file__).parents[1] / "examples" / "catan.csv"}

# What spreadsheets save besides UTF-8. Among all code pages, a few accented names are too little to go by.
_ENCODINGS = ["cp1252", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1251", "cp932", "gb18030"]
_SPLIT_IT = "Split it, or leave out the columns that are not needed."


@dataclass(frozen=True)
class Upload:
    """A file's content, with the name that tells its format and that messages show."""

    name: str
    data: bytes = field(repr=False)

    @property
    def suffix(self) -> str:
        return PurePath(self.name.lower().removesuffix(".gz")).suffix

    def error(self, cause: str, cure: str, row: int | None = None) -> InputError:
        return InputError(cause, cure, source=self.name, row=row)

    def check_limit(self, what: str, size: int, limit: int, cure: str = _SPLIT_IT) -> None:
        if size > limit:
            raise LimitError(f"The file is past the limit of {limit:,} {what}.", cure, source=self.name)

    @property
    def most_unpacked(self) -> int:
        return min(max(FREELY_UNPACKED_BYTES, MAX_PACKING_RATIO * len(self.data)), MAX_FILE_BYTES)

    def utf8(self, encoding: str | None) -> tuple[bytes, str | None]:
        """The text as UTF-8, and the name of its encoding if that had to be detected."""
        if encoding is not None:
            try:
                return self.data.decode(encoding).removeprefix("\ufeff").encode(), None
            except (LookupError, UnicodeError) as error:
                cause, cure = f"Cannot read it as {quoted(encoding)}.", "Try utf-8, cp1252 or cp1250."
                raise SettingError(cause, cure, source=self.name) from error
        if _is_utf8(self.data):
            return self.data.removeprefix(codecs.BOM_UTF8), None
        from charset_normalizer import from_bytes

        best = from_bytes(self.data, cp_isolation=_ENCODINGS).best()
        if best is None:
            cure = f"Save it as UTF-8 CSV or xlsx, or use, say, {advice.option('encoding', 'cp1250')}."
            raise self.error("This is not text in a known encoding.", cure)
        return str(best).encode(), best.encoding


def encoding_notes(text: str, detected: str | None) -> tuple[str, ...]:
    """Names alone cannot tell one code page from another, so show the reader what the guess made of them."""
    if detected is None or detected.startswith("utf"):
        return (f"text taken as {detected}",) if detected else ()
    words = dict.fromkeys(word for word in re.findall(r'[^\s,;|"]+', text) if not word.isascii())
    shown = ", ".join(map(quoted, list(words)[:3])) or "its accents"
    cure = advice.option("encoding", "cp1250")
    return (f"text taken as {detected}, which gives {shown} (if that is garbled, try {cure})",)


def _is_utf8(data: bytes) -> bool:
    """UTF-16 can pass for it, but is full of zero bytes."""
    try:
        return data[:100].count(0) < 4 and (data.isascii() or bool(data.decode()))
    except UnicodeDecodeError:
        return False


def fetch(source: "str | PurePath | Upload") -> Upload:
    """The unpacked content of an upload, a path, or `-` for standard input."""
    file = source if isinstance(source, Upload) else _load(str(source))
    file.check_limit("bytes", len(file.data), MAX_FILE_BYTES)
    return _gunzip(file) if file.data.startswith(b"\x1f\x8b") else file


def _load(name: str) -> Upload:
    if name == "-":
        return Upload("standard input", sys.stdin.buffer.read(MAX_FILE_BYTES + 1))
    path = EXAMPLES.get(name) or Path(name).expanduser()
    try:
        size = path.stat().st_size
        Upload(name, b"").check_limit("bytes", size, MAX_FILE_BYTES)
        with path.open("rb") as stream:
            return Upload(name, stream.read(size or MAX_FILE_BYTES + 1))  # a pipe has no size
    except (OSError, ValueError) as error:
        cause = f"Cannot read the file: {getattr(error, 'strerror', error)}."
        raise InputError(cause, "Check its name.", source=name) from error


def _gunzip(file: Upload) -> Upload:
    import gzip

    try:
        data = gzip.GzipFile(fileobj=io.BytesIO(file.data)).read(file.most_unpacked + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise file.error("The packed file is damaged or cut short.", "Copy or pack it again.") from error
    file.check_limit("unpacked bytes", len(data), file.most_unpacked)
    return Upload(file.name, data)
