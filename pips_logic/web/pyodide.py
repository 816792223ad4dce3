"""What the static site runs on: Pyodide, and the NumPy that reads screenshots there."""

import subprocess
import sys
from pathlib import Path

from pips_logic.core.wording import listed
from pips_logic.errors import PuzzleError

PYODIDE_VERSION = "314.0.8"
PYODIDE_URL = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"
# Hosts compress these and then state no useful length, so the progress bar goes by these sizes.
PYODIDE_FILES = {
    "pyodide.mjs": 17_758,
    "pyodide.asm.mjs": 1_250_259,
    "pyodide.asm.wasm": 9_597_892,
    "pyodide-lock.json": 119_077,
    "python_stdlib.zip": 2_545_550,
}

_PLATFORM = "pyemscripten_2026_0_wasm32"
# Pyodide's own build lies beside it at PYODIDE_URL, and its lock file names it. The size is rough.
_HOSTED_NUMPY = {f"numpy-2.4.6-cp314-cp314-{_PLATFORM}.whl": 3_000_000}
# The npm package has no NumPy, so a local Pyodide takes this one from the package index.
NUMPY_DOWNLOAD = (
    f"pip download numpy==2.6.0rc1 --no-deps --platform {_PLATFORM} --python-version 3.14"
)
_DOWNLOAD_SECONDS = 300


def require_pyodide(folder: Path) -> None:
    if missing := [name for name in PYODIDE_FILES if not (folder / name).is_file()]:
        raise PuzzleError(
            f"{folder} does not hold Pyodide {PYODIDE_VERSION}: it lacks {listed(missing)}. "
            f"`npm install pyodide@{PYODIDE_VERSION}` puts it in node_modules/pyodide"
        )


def downloads(copies: dict[str, bytes]) -> dict[str, object]:
    """Where the page finds Pyodide and NumPy: among the `copies` or, with none, on jsDelivr."""
    hosted = {PYODIDE_URL + name: size for name, size in (PYODIDE_FILES | _HOSTED_NUMPY).items()}
    sizes = {name: len(content) for name, content in copies.items()} or hosted
    files = [{"address": address, "bytes": size} for address, size in sizes.items()]
    numpy = files.pop() if len(files) > len(PYODIDE_FILES) else None
    return {"pyodide": files, "numpy": numpy}


def numpy_in(folder: Path) -> Path | None:
    return max(folder.glob(f"numpy-*-{_PLATFORM}.whl"), default=None)


def download_numpy(folder: Path) -> Path | None:
    """The wheel, in `folder`, or None if pip cannot get it."""
    command = [sys.executable, "-m", *NUMPY_DOWNLOAD.split(), "--dest", str(folder)]
    try:
        subprocess.run(command, capture_output=True, check=True, timeout=_DOWNLOAD_SECONDS)
    except subprocess.SubprocessError:
        return None
    return numpy_in(folder)
