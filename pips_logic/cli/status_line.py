"""One line of progress on stderr, for a person at a terminal who has waited a moment.

Rich draws it. Loading Rich takes longer than most commands do, so a timer loads it only once the
work has turned out to be slow.
"""

import os
import sys
import threading
import time
from collections.abc import Iterable, Iterator, Sized
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

import click

if TYPE_CHECKING:
    from rich.live import Live
    from rich.table import Table

T = TypeVar("T")

_QUIET_SECONDS = 0.5  # Most work is over before this, and a flicker helps nobody.

_writing = threading.RLock()
_on_screen: dict["_Task", "Live"] = {}


class _Task:
    def __init__(self, doing: str, total: int | None) -> None:
        self.doing, self.total, self.done = doing, total, 0
        self._start = time.monotonic()
        self._is_over = False
        self._timer: threading.Timer | None = None

    def show_soon(self) -> None:
        self._timer = threading.Timer(_QUIET_SECONDS, self._show)
        self._timer.daemon = True
        self._timer.start()

    def end(self) -> None:
        self._is_over = True
        with _writing:
            if self._timer:
                self._timer.cancel()
            if live := _on_screen.pop(self, None):
                live.stop()

    def _show(self) -> None:
        with _writing:
            if self._is_over:
                return
            from rich.console import Console
            from rich.live import Live

            _on_screen[self] = live = Live(
                console=Console(stderr=True),
                get_renderable=self._line,
                transient=True,
                redirect_stdout=False,
                redirect_stderr=False,
            )
            live.start(refresh=True)
            live.console.show_cursor()  # Ctrl-Z or a kill would leave it hidden.

    def _line(self) -> "Table":
        from rich.progress_bar import ProgressBar
        from rich.table import Table

        seconds = f"{time.monotonic() - self._start:.0f} s"
        line = Table.grid(padding=(0, 1))
        if self.total is None or self.total < 2:
            line.add_row(f"{self.doing}...", seconds)
        else:
            bar = ProgressBar(self.total, self.done, width=24)
            line.add_row(f"{self.doing} {self.done:,}/{self.total:,}", bar, seconds)
        return line


@contextmanager
def working(doing: str, total: int | None = None) -> Iterator[_Task]:
    """Show 'Counting... 3 s' while the block runs."""
    task = _Task(doing, total)
    if sys.stderr is not None and sys.stderr.isatty() and os.environ.get("TERM") != "dumb":
        task.show_soon()
    try:
        yield task
    finally:
        task.end()


def progress(items: Iterable[T], doing: str, total: int | None = None) -> Iterator[T]:
    """Yield `items`, with a bar of how many are done."""
    with working(doing, len(items) if isinstance(items, Sized) else total) as task:
        # An error can leave this generator suspended, and its line must not outlive the command.
        click.get_current_context().call_on_close(task.end)
        for item in items:
            yield item
            task.done += 1


@contextmanager
def hidden() -> Iterator[None]:
    """Keep the line off the screen while the block prints."""
    with _writing:
        while _on_screen:
            task, live = _on_screen.popitem()
            live.stop()
            task.show_soon()
        yield
