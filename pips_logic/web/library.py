"""The library as one archive, for the static site to unpack in the browser."""

import io
import zipfile
from importlib import metadata
from pathlib import Path

from pips_logic.facts.base import bundled_path

_PACKAGE = Path(__file__).parent.parent
_SUFFIXES = {".py", ".npz"}
# These turn a file's bytes into text. They are plain Python, and go in with their licences.
_DEPENDENCIES = ("beautifulsoup4", "soupsieve", "typing_extensions")


def library_archive() -> bytes:
    """Sources, data and the bundled facts: nothing compiled, and none of the user's facts."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        for name, source in sorted((_own_files() | _dependencies_files()).items()):
            # A ZipInfo has a fixed date, so the same library always gives the same bytes.
            zipped.writestr(zipfile.ZipInfo(name), source.read_bytes(), zipfile.ZIP_DEFLATED)
    return archive.getvalue()


def _own_files() -> dict[str, Path]:
    files = {
        file.relative_to(_PACKAGE.parent).as_posix(): file
        for file in _PACKAGE.rglob("*")
        if file.suffix in _SUFFIXES
    }
    return files | {f"{_PACKAGE.name}/knowledge_base/{bundled_path().name}": bundled_path()}


def _dependencies_files() -> dict[str, Path]:
    return {
        file.as_posix(): Path(file.locate())
        for name in _DEPENDENCIES
        for file in metadata.files(name) or []
        if file.suffix == ".py" or file.name.startswith("LICENSE")
    }
