"""Writing the user's base, so that a crash at any moment leaves the old file or the new one."""

import datetime
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from pips_logic.core.model import Puzzle
from pips_logic.core.wording import printable
from pips_logic.errors import PuzzleError
from pips_logic.facts.base import Base, home
from pips_logic.facts.records import FactFile, key_of
from pips_logic.formats.decoding import HISTORY_FILE

_LOCK_WAIT_SECONDS = 120


def history_path() -> Path:
    """The file of the versions that have left the user's base."""
    return home() / HISTORY_FILE


def remove_facts(
    first: datetime.date | None, last: datetime.date | None, difficulty: str | None
) -> list[Puzzle]:
    """Move the user's own facts of these days to the history, and return them."""
    if not home().exists():
        return []
    with sole_writer():
        base = Base()
        removed = [p for p in base.between(first, last, difficulty) if key_of(p) in base.own]
        if removed:
            # A file that was edited or joined to another may have several lines for one fact.
            going = {index: p for p in removed for index in base.own.versions(key_of(p))}
            extend_history([base.own.lines[index] for index in going])
            staying = [line for index, line in enumerate(base.own.lines) if index not in going]
            replace_lines(base.own.path, staying)
    return removed


@contextmanager
def sole_writer() -> Iterator[None]:
    """Wait for other writers. The system frees the lock of one that is killed."""
    from filelock import FileLock, Timeout  # It takes longer to load than a look-up takes.

    folder = home()
    name = printable(str(folder))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / ".lock", timeout=_LOCK_WAIT_SECONDS):
            yield
    except Timeout:
        raise PuzzleError(f"another program is still writing to {name}; try again") from None
    except OSError as error:
        cause = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise PuzzleError(f"cannot write to {name}: {cause}; no fact there is lost") from None


def extend_history(leaving: Sequence[bytes], inherited: Sequence[bytes] = ()) -> None:
    """Keep the lines that are about to leave the base, and another base's history before them.

    A line that leaves again moves to the end, since an import takes a day's last version.
    Call this as the sole writer.
    """
    kept = FactFile(history_path())
    own = reversed(dict.fromkeys(reversed([*kept.lines, *leaving])))
    lines = (line.removesuffix(b"\r") for line in (*inherited, *own))  # A copy may have CRLF.
    if (updated := list(dict.fromkeys(lines))) != kept.lines:
        replace_lines(kept.path, updated)


def replace_lines(path: Path, lines: Sequence[bytes]) -> None:
    """Swap in a new file once all of it is on the disk. Call this as the sole writer."""
    path = path.resolve()  # Keep a link to the file a link.
    # The name is fixed, so the next write clears away what a killed one has left.
    draft = path.with_name(f".{path.name}.new")
    try:
        with open(draft, "wb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            file.writelines(line + b"\n" for line in lines)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)
    if os.name == "posix":  # This makes the swap outlast a power cut. Windows cannot open a folder.
        descriptor = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
