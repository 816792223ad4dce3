"""pips site"""

import shlex
from pathlib import Path

import click

from pips_logic.cli import output
from pips_logic.web.site import PYODIDE_VERSION, write_site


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
    "loads nothing from elsewhere.",
)
def command(folder: Path, pyodide: Path | None) -> None:
    """Build the web page as static files, for any file host.

    The solver runs in the visitor's browser, and nothing that they type is sent anywhere.
    """
    write_site(folder, pyodide)
    preview = f"python -m http.server --bind 127.0.0.1 --directory {shlex.quote(str(folder))}"
    output.say(f"Wrote the site to {folder}. To try it: {preview}")
