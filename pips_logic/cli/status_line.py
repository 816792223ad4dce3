"""One line of progress on stderr, for a person at a terminal who has waited a moment."""

import os
import sys
import threading
import time
from collections.abc import Iterable, Iterator, Sized
from contextlib import contextmanager
from typing import TypeVar

import click

T = TypeVar("T")

_QUIET_SECONDS = 0.5  # Most work is over before this, and a flicker helps nobody.
_REDRAW_SECONDS = 0.1
_BAR_WIDTH = 24
_ERASE_LINE = "\r\x1b[K"


class _Task:
    """Work in hand. A thread draws it, since one step of a search can take all the time."""

    def __init__(self, doing: str, total: int | None) -> None:
        self.doing, self.total, self.done = doing, total, 0
        self._start = time.monotonic()
        self._over = threading.Event()

    def begin(self) -> None:
        threading.Thread(target=self._keep_drawing, daemon=True).start()

    def end(self) -> None:
        with hidden():
            self._over.set()

    def _keep_drawing(self) -> None:
        self._over.wait(_QUIET_SECONDS)
        while not self._over.wait(_REDRAW_SECONDS):
            with _writing:
                if not self._over.is_set():
                    _write(self._text())
                    _on_screen.set()

    def _text(self) -> str:
        seconds = f"{time.monotonic() - self._start:.0f} s"
        if self.total is None or self.total < 2:
            return f"{self.doing}... {seconds}"
        bar = "#" * (_BAR_WIDTH * self.done // self.total)
        return f"{self.doing} {self.done:,}/{self.total:,} [{bar:-<{_BAR_WIDTH}}] {seconds}"


_writing = threading.RLock()
_on_screen = threading.Event()


@contextmanager
def working(doing: str, total: int | None = None) -> Iterator[_Task]:
    """Show 'Counting... 3 s' while the block runs."""
    task = _Task(doing, total)
    if sys.stderr is not None and sys.stderr.isatty() and os.environ.get("TERM") != "dumb":
        task.begin()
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
        if _on_screen.is_set():
            _write("")
            _on_screen.clear()
        yield


def _write(text: str) -> None:
    # A line that wrapped could not be erased.
    columns = os.get_terminal_size(sys.stderr.fileno()).columns or 80
    click.echo(_ERASE_LINE + text[: columns - 1], sys.stderr, nl=False)
