"""pips kb"""

import click

from pips_logic.cli import output
from pips_logic.cli.kb.fetching import fetch
from pips_logic.cli.kb.importing import import_
from pips_logic.cli.kb.reading import export, list_
from pips_logic.cli.kb.removing import remove
from pips_logic.cli.kb.testing import test


@click.group(
    "kb",
    commands=[list_, import_, export, fetch, remove, test],
    epilog=output.examples(
        "pips kb fetch today", "pips kb list 2025-01-01..2025-01-07", "pips kb test"
    ),
)
def command() -> None:
    """The knowledge base: the bundled puzzles and your own, by date.

    Your own are kept in your data folder, or in the folder that PIPS_HOME names.
    """
