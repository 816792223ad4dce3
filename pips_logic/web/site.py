"""Writes the page as a static site, in which the bridge runs on Pyodide."""

import base64
import hashlib
import io
import json
import zipfile
from importlib import metadata
from pathlib import Path

from pips_logic.errors import PuzzleError
from pips_logic.facts.base import bundled_path
from pips_logic.web import pyodide

LIBRARY = "pips_logic.zip"
PYODIDE_FOLDER = "pyodide"

_PACKAGE = Path(__file__).parent.parent
STATIC = Path(__file__).parent / "static"
_PAGE, _RUNTIME, _SERVICE_WORKER = "index.html", "js/backend/runtime.js", "service-worker.js"
# Its few imports arrive long before the rest of the page, and it starts the download.
_FIRST_MODULE = "js/backend/bridge.js"

Files = dict[str, bytes]  # By their paths in the site.


def write_site(folder: Path, local: Path | None = None, numpy: Path | None = None) -> None:
    """Write the site into `folder`, with a copy of the Pyodide in the folder `local` if given.

    Such a site reads screenshots with the wheel `numpy`, or else with one in that folder.
    """
    require_buildable(folder, local)
    copies = {} if local is None else _copies(local, numpy)
    # The library goes first: it marks the folder as ours, should the rest be interrupted.
    shell = {LIBRARY: _library_archive(), **_static_files()}
    service_worker = shell.pop(_SERVICE_WORKER)
    shell[_PAGE] = _as_app(shell, is_self_contained=local is not None)
    versions = {
        "version": _version(shell | copies | {_SERVICE_WORKER: service_worker}),
        "pyodideVersion": _version(copies) if copies else pyodide.PYODIDE_VERSION,
    }
    library = {"address": LIBRARY, "bytes": len(shell[LIBRARY])}
    runtime = {**versions, "library": library, **pyodide.downloads(copies)}
    shell[_RUNTIME] = f"export const runtime = {json.dumps(runtime)};\n".encode()
    # The service worker goes last, since a new one is what tells visitors of a newer site.
    last = {_SERVICE_WORKER: _preamble(versions, shell) + service_worker}
    for name, content in (shell | copies | last).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def require_buildable(folder: Path, local: Path | None) -> None:
    """Hidden files do not count, so that a fresh clone of a site's repository will do."""
    if local is not None:
        pyodide.require_pyodide(local)
    if folder.exists() and not folder.is_dir():
        raise PuzzleError(f"{folder} is a file; name a folder for the site")
    if any(folder.glob("[!.]*")) and not (folder / LIBRARY).exists():
        raise PuzzleError(
            f"{folder} holds other files; name a new or empty folder, or an earlier site"
        )


def _library_archive() -> bytes:
    """Sources, data and the bundled facts: nothing compiled, and none of the user's facts."""
    own = [file for file in _PACKAGE.rglob("*") if file.suffix in (".py", ".npz")]
    files = {file.relative_to(_PACKAGE.parent).as_posix(): file for file in own}
    files[f"{_PACKAGE.name}/knowledge_base/{bundled_path().name}"] = bundled_path()
    # This dependency turns a file's bytes into text. Its plain Python goes in, with its licence.
    for file in metadata.files("charset-normalizer") or []:
        if file.suffix == ".py" or file.name.startswith("LICENSE"):
            files[file.as_posix()] = Path(file.locate())
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        for name, source in sorted(files.items()):
            # A ZipInfo has a fixed date, so the same library always gives the same bytes.
            zipped.writestr(zipfile.ZipInfo(name), _content(source), zipfile.ZIP_DEFLATED)
    return archive.getvalue()


def _static_files() -> Files:
    """Hidden files are left out: many hosts do not serve them, and all must be there offline."""
    files = sorted(STATIC.rglob("[!.]*.*"))
    return {file.relative_to(STATIC).as_posix(): _content(file) for file in files}


def _content(file: Path) -> bytes:
    """Text gets LF line ends. Git would change CRLF on the way to a host, and break its digest."""
    is_binary = file.suffix in (".png", ".npz")
    return file.read_bytes() if is_binary else file.read_bytes().replace(b"\r\n", b"\n")


def _copies(local: Path, numpy: Path | None) -> Files:
    files = [*(local / name for name in pyodide.PYODIDE_FILES), numpy or pyodide.numpy_in(local)]
    return {f"{PYODIDE_FOLDER}/{file.name}": file.read_bytes() for file in files if file}


def _as_app(shell: Files, is_self_contained: bool) -> bytes:
    """The page with its manifest, and with all its modules asked for at once."""
    modules = [name for name in shell if name.endswith(".js") and not name.endswith("/worker.js")]
    modules.sort(key=lambda name: not name.startswith("js/backend/"))
    first = f'<script type="module" async src="{_FIRST_MODULE}"></script>\n  '
    additions = [
        '<link rel="manifest" href="manifest.webmanifest">',
        '<link rel="apple-touch-icon" href="icon-192.png">',
        *(f'<link rel="modulepreload" href="{name}">' for name in modules),
    ]
    page = shell[_PAGE].decode().replace("<title>", f"{first}<title>", 1)
    page = page.replace("</head>", "".join(f"  {line}\n" for line in additions) + "</head>")
    if not is_self_contained:
        policy = "default-src 'self';"
        page = page.replace(policy, f"{policy} connect-src 'self' {pyodide.PYODIDE_URL};")
    return page.encode()


def _preamble(versions: dict[str, str], shell: Files) -> bytes:
    """What the service worker keeps. Hosts often add to a page, so that one file has no digest."""
    files = {name: _digest(content) for name, content in shell.items() if name != _PAGE}
    return f"const site = {json.dumps({**versions, 'files': files}, indent=2)};\n\n".encode()


def _digest(content: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()


def _version(files: Files) -> str:
    digests = {name: _digest(content) for name, content in files.items()}
    return hashlib.sha256(json.dumps(digests).encode()).hexdigest()[:16]
