"""Writing the user's base, so that a crash at any moment leaves the old file or the new one."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from pips_logic.core.wording import printable
from pips_logic.errors import PuzzleError
from pips_logic.facts.base import REPLACED_FILE, home
from pips_logic.facts.records import FactFile

_LOCK_WAIT_SECONDS = 120


@contextmanager
def sole_writer(folder: Path) -> Iterator[None]:
    """Wait for other writers. The system frees the lock of one that is killed."""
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


def keep_old_versions(lines: Sequence[bytes]) -> None:
    """Add lines that are about to leave the base to its file of old versions, as the sole writer.

    A line that is there already moves to the end, since an import takes a day's last version.
    """
    kept = FactFile(home() / REPLACED_FILE)
    leaving = dict.fromkeys(reversed(lines))
    updated = [*(line for line in kept.lines if line not in leaving), *reversed(leaving)]
    if updated != kept.lines:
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
    _sync_folder(path.parent)


def _sync_folder(folder: Path) -> None:
    """Make the swap itself outlast a power cut. Windows cannot open a folder."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
