"""Writing the user's base, so that a crash at any moment leaves the old file or the new one."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from pips_logic.errors import PuzzleError
from pips_logic.wording import printable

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
