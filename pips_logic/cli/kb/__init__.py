"""pips kb"""

import click

from pips_logic.cli import output
from pips_logic.cli.kb.adding import fetch, import_
from pips_logic.cli.kb.managing import export, list_, remove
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
