"""Progress for slow work, on standard error or in a notebook's cell. Quick work shows nothing."""

import itertools
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

_PATIENCE_SECONDS = 1.0
_REFRESH_SECONDS = 0.1


@dataclass
class Task:
    """A piece of work. Its owner raises `done` towards `total`, where that is known."""

    label: str
    total: float | None = None
    done: float = 0.0


@dataclass
class _Display:
    """Shows the innermost of a stack of tasks, once the outermost has run for a while."""

    tasks: list[Task] = field(default_factory=list)
    finished: threading.Event = field(default_factory=threading.Event)

    def show(self) -> None:
        if self.finished.wait(_PATIENCE_SECONDS):
            return
        if "ipykernel" in sys.modules:
            self._update_cell()
        elif sys.stderr.isatty():
            self._draw_bar()
        else:
            self._print_lines()

    def _watch(self) -> Iterator[Task]:
        while not self.finished.is_set():
            yield from self.tasks[-1:]
            self.finished.wait(_REFRESH_SECONDS)

    def _draw_bar(self) -> None:
        from rich.console import Console
        from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

        columns = SpinnerColumn(), TextColumn("{task.description}", markup=False), BarColumn()
        console = Console(stderr=True)
        with Progress(*columns, TimeElapsedColumn(), console=console, transient=True) as bars:
            bar = bars.add_task("", total=None)
            for current in self._watch():
                bars.tasks[0].total = current.total  # update() cannot go back to an unknown total
                bars.update(bar, description=current.label, completed=current.done)

    def _lines(self) -> Iterator[str]:
        """A line for each task, and for each quarter of it."""
        shown = set()
        for current in self._watch():
            quarter = int(4 * current.done / current.total) if current.total else 0
            line = f"{current.label}..." + (f" {25 * quarter}%" if quarter else "")
            if line not in shown:
                shown.add(line)
                yield line

    def _print_lines(self) -> None:
        for line in self._lines():
            print(line, file=sys.stderr, flush=True)

    def _update_cell(self) -> None:
        """In a notebook, one line that is gone at the end."""
        from IPython.display import display

        output = display({"text/plain": ""}, raw=True, display_id=True)
        for line in itertools.chain(self._lines(), [""]):
            output.update({"text/plain": line}, raw=True)


_display: ContextVar[_Display | None] = ContextVar("display", default=None)


@contextmanager
def task(label: str, total: float | None = None, *, slow: bool = True) -> Iterator[Task]:
    """Report on the enclosed work if it drags on. `slow=False` spares known small work the thread."""
    current = Task(label, total)
    if not slow or os.environ.get("PODIUM_PROGRESS") == "0":
        yield current
    elif display := _display.get():
        display.tasks.append(current)
        try:
            yield current
        finally:
            display.tasks.pop()
    else:
        display = _Display([current])
        token = _display.set(display)
        watcher = threading.Thread(target=display.show, daemon=True)
        watcher.start()
        try:
            yield current
        finally:
            display.finished.set()
            watcher.join()
            _display.reset(token)
