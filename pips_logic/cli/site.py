"""pips site"""

import shlex
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from pips_logic.cli import output
from pips_logic.web.pyodide import NUMPY_DOWNLOAD, PYODIDE_VERSION, download_numpy, numpy_in
from pips_logic.web.site import PYODIDE_FOLDER, require_buildable, write_site


@click.command(
    "site",
    epilog=output.examples("pips site public", "pips site public --pyodide node_modules/pyodide"),
)
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--pyodide",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help=f"Copy in this Pyodide (the npm package pyodide@{PYODIDE_VERSION}), so that the page "
    "loads nothing from elsewhere. If DIR holds no NumPy wheel, pip downloads one.",
)
def command(folder: Path, pyodide: Path | None) -> None:
    """Build the web page as static files, for any file host.

    The solver runs in the visitor's browser, and nothing that they type is sent anywhere.
    """
    require_buildable(folder, pyodide)
    with TemporaryDirectory() as scratch:
        write_site(folder, pyodide, pyodide and _numpy(folder, pyodide, Path(scratch)))
    preview = f"python -m http.server --bind 127.0.0.1 --directory {shlex.quote(str(folder))}"
    output.say(f"Wrote the site to {folder}. To try it: {preview}")


def _numpy(site: Path, pyodide: Path, scratch: Path) -> Path | None:
    """The wheel beside Pyodide, or that of an earlier site, or a new one."""
    if wheel := numpy_in(pyodide) or numpy_in(site / PYODIDE_FOLDER):
        return wheel
    output.notice("Downloading NumPy for the browser, which reads screenshots with it.")
    if wheel := download_numpy(scratch):
        return wheel
    output.notice(
        "That failed, so this site cannot read screenshots. Build it again after: "
        f"{NUMPY_DOWNLOAD} --dest {shlex.quote(str(pyodide))}"
    )
    return None
