"""The ?- prompt of `pips query`, for a person at a terminal or for lines in a pipe."""

import sys
from contextlib import suppress

import click

from pips_logic.cli import output
from pips_logic.formats.prolog_syntax import tokens


class Prompt:
    def __init__(self) -> None:
        self.is_person = sys.stdin is not None and sys.stdin.isatty()
        self._unread = ""
        if self.is_person:
            with suppress(ImportError):
                import readline  # noqa: F401  Loading it gives `input` a history.

    def query(self) -> str | None:
        """The lines up to a full stop, or None once the user has left."""
        text, self._unread = self._unread, ""
        while (words := tokens(text))[-1:] != ["."]:
            try:
                line = input(("|    " if words else "?- ") if self.is_person else "")
            except KeyboardInterrupt:
                if not self.is_person:
                    raise
                output.say()
                text = ""
            except EOFError:
                return text if words else None
            else:
                # A ; or . that comes after the last answer is not the start of a query.
                text += (line if words else line.lstrip(";. ")) + "\n"
        return None if words == ["halt", "."] else text

    def wants_more(self) -> bool:
        if self.is_person:
            with suppress(EOFError, KeyboardInterrupt):
                return click.getchar()[:1] in (";", " ", "\t", "n")
            return False
        line = sys.stdin.readline()
        self._unread = "" if line.strip() in (";", ".") else line
        return line.strip() == ";"
