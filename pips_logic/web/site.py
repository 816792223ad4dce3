"""Writes the page as a static site, in which the bridge runs on Pyodide."""

import json
import shutil
import zipfile
from pathlib import Path

from pips_logic.errors import PuzzleError
from pips_logic.facts.base import bundled_path
from pips_logic.wording import listed

PYODIDE_VERSION = "314.0.8"
PYODIDE_URL = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"
PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
LIBRARY = "pips_logic.zip"

_PACKAGE = Path(__file__).parent.parent


def write_site(folder: Path, pyodide: Path | None = None) -> None:
    """Write the site into `folder`, with a copy of the Pyodide in the folder `pyodide` if given."""
    if pyodide is not None:
        _require_pyodide(pyodide)
    _require_room(folder)
    folder.mkdir(parents=True, exist_ok=True)
    # The library goes first: it marks the folder as ours, should the rest be interrupted.
    _write_library(folder / LIBRARY)
    static = _PACKAGE / "web" / "static"
    for source in static.rglob("*.*"):
        _copy(source, folder / source.relative_to(static))
    if pyodide is not None:
        for name in PYODIDE_FILES:
            _copy(pyodide / name, folder / "pyodide" / name)
    runtime = {"pyodide": PYODIDE_URL if pyodide is None else "pyodide/", "library": LIBRARY}
    (folder / "js" / "backend" / "runtime.js").write_text(
        f"export const runtime = {json.dumps(runtime)};\n"
    )


def _require_pyodide(folder: Path) -> None:
    if missing := [name for name in PYODIDE_FILES if not (folder / name).is_file()]:
        raise PuzzleError(
            f"{folder} does not hold Pyodide {PYODIDE_VERSION}: it lacks {listed(missing)}. "
            f"`npm install pyodide@{PYODIDE_VERSION}` puts it in node_modules/pyodide"
        )


def _require_room(folder: Path) -> None:
    """Hidden files do not count, so that a fresh clone of a site's repository will do."""
    if folder.exists() and not folder.is_dir():
        raise PuzzleError(f"{folder} is a file; name a folder for the site")
    if any(folder.glob("[!.]*")) and not (folder / LIBRARY).exists():
        raise PuzzleError(
            f"{folder} holds other files; name a new or empty folder, or an earlier site"
        )


def _copy(source: Path, target: Path) -> None:
    """Contents only: the modes of a read-only installation would block the next run."""
    target.parent.mkdir(parents=True, exist_ok=True)
    if not (target.exists() and target.samefile(source)):
        shutil.copyfile(source, target)


def _write_library(path: Path) -> None:
    """The Python sources and the bundled facts: nothing compiled, and none of the user's facts."""
    sources = {file.relative_to(_PACKAGE).as_posix(): file for file in _PACKAGE.rglob("*.py")}
    sources[f"knowledge_base/{bundled_path().name}"] = bundled_path()
    with zipfile.ZipFile(path, "w") as archive:
        for name, source in sorted(sources.items()):
            # A ZipInfo has a fixed date, so the same library always gives the same bytes.
            entry = zipfile.ZipInfo(f"{_PACKAGE.name}/{name}")
            archive.writestr(entry, source.read_bytes(), zipfile.ZIP_DEFLATED)
