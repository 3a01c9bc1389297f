"""Where bytes come from."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Upload:
    """A file's content, with the name that tells its format and that messages show."""

    name: str
    data: bytes = field(repr=False)
