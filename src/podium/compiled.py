"""Numba compilation with a disk cache that cannot go stale.

Numba notices a change only in a cached function's own file. Here a kernel's cache entry is named
after a digest of everything it reaches, so a changed formula or constant always compiles again.
Numba is imported with the first kernel that is called, as many commands call none.
"""

import functools
import hashlib
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from types import FunctionType
from typing import Any, TypeAlias, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from podium import progress

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int32]
Flags: TypeAlias = NDArray[np.bool_]

_F = TypeVar("_F", bound=Callable[..., Any])

# Kernels never allocate, so they run without Numba's reference counting, which would otherwise cost
# more than the arithmetic. Callers pass in every array, scratch space included.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}
_loading = threading.Lock()
_unregistered: list[Callable[..., Any]] = []


def formula(function: _F) -> _F:
    """A plain Python function that kernels may call as well."""
    _unregistered.append(function)
    return function


@formula
def index(value: int) -> int:
    """An index that is never negative. Knowing it, the compiler drops five instructions from each use."""
    return int(value) & 0xFFFFFFFF


def kernel(function: _F) -> _F:
    """A compiled entry point: loaded from the disk cache, or compiled, at its first call."""
    ready: list[Callable[..., Any]] = []

    @functools.wraps(function)
    def call(*arguments: Any) -> Any:
        if not ready:
            with _loading:
                if not ready:
                    ready.append(_load(cast(FunctionType, function), arguments))
        return ready[0](*arguments)

    return cast(_F, call)


def _load(function: FunctionType, arguments: tuple[Any, ...]) -> Callable[..., Any]:
    import numba
    from numba.core.event import Listener, install_listener

    class Announcer(Listener):  # type: ignore[misc]
        """Numba calls it when the disk cache has missed."""

        def on_start(self, event: object) -> None:
            task.label = "Compiling for this machine (first use only)"

        def on_end(self, event: object) -> None:
            pass

    while _unregistered:
        numba.extending.register_jitable(forceinline=True, **_OPTIONS)(_unregistered.pop())
    parts = [Path(__file__).read_bytes(), *_ingredients(function, set())]
    function.__qualname__ = f"{function.__name__}_{hashlib.sha256(b'|'.join(parts)).hexdigest()[:16]}"
    dispatcher = numba.njit(cache=True, nogil=True, **_OPTIONS)(function)
    with progress.task("Loading the engine") as task, install_listener("numba:compile", Announcer()):
        dispatcher.compile(tuple(numba.typeof(argument) for argument in arguments))
    return cast(Callable[..., Any], dispatcher)


def _ingredients(value: object, seen: set[object]) -> Iterator[bytes]:
    """The source files and constants that end up inside a compiled function."""
    if isinstance(value, FunctionType):
        if value in seen:
            return
        yield value.__name__.encode()
        if (file := value.__code__.co_filename) not in seen:
            yield Path(file).read_bytes()
        seen.update((value, file))
        for cell in value.__closure__ or ():
            yield from _ingredients(cell.cell_contents, seen)
        for name in value.__code__.co_names:
            yield from _ingredients(value.__globals__.get(name), seen)
    elif isinstance(value, np.ndarray):
        yield value.tobytes()
    elif isinstance(value, int | float | str | tuple):
        yield repr(value).encode()


def writable(values: NDArray[Any], dtype: type[np.generic]) -> NDArray[Any]:
    """The one array layout that kernels are compiled for. Copies only where it must."""
    return np.require(values, dtype, ["C", "W"])


def frozen(values: NDArray[Any], dtype: type[np.generic]) -> NDArray[Any]:
    """A read-only input for a kernel, which lets Polars lend its memory without a copy."""
    view = np.ascontiguousarray(values, dtype).view()
    view.flags.writeable = False
    return view
