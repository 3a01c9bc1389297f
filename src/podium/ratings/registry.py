"""Find a model by name. Each module in `models/` that defines MODEL is one."""

import copyreg
import functools
import hashlib
import importlib
import pkgutil
from collections.abc import Mapping
from pathlib import Path

from podium import settings as named
from podium.errors import SettingError, choose_from, quoted
from podium.ratings import models
from podium.ratings.model import Model

DEFAULT_MODEL = "auto"
_PEERS = {"openskill": "plackett-luce", "trueskill": "thurstone"}


@functools.cache
def model_names() -> tuple[str, ...]:
    return tuple(module.name.replace("_", "-") for module in pkgutil.iter_modules(models.__path__))


@functools.cache
def engine_digest() -> str:
    """Differs between any two versions of Podium that might rate the same matches differently."""
    package = Path(__file__).parents[1]
    files = sorted(file for folder in ("history", "ratings") for file in (package / folder).rglob("*.py"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def find_model(name: str, settings: Mapping[str, object] | None = None) -> Model:
    key = str(name).strip().lower().replace("_", "-")
    if key not in model_names():
        cure = (
            f"The model {_PEERS[key]} gives its numbers."
            if key in _PEERS
            else choose_from(key, model_names())
        )
        raise SettingError(f"There is no model {quoted(name)}.", cure)
    if not isinstance(settings or {}, Mapping):
        raise SettingError(f"Cannot read the settings of {key}.", "Give a dictionary, such as {'k': 20}.")
    model: Model = importlib.import_module(f"{models.__name__}.{key.replace('-', '_')}").MODEL
    return model.with_settings(settings or {})


# A model holds compiled functions, so it is pickled as its name and settings.
copyreg.pickle(Model, lambda model: (find_model, (model.name, named.shown(model.settings))))
