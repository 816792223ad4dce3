"""Calls that bring the board in a request's `text` nearer to having one solution."""

from pips_logic import formats
from pips_logic.web.calls.boards import as_board
from pips_logic.web.request import Json, Request


def narrow(request: Request) -> Json:
    """The single rules that would cut the solutions most."""
    from pips_logic.generator.narrowing import narrowing_rules

    found = narrowing_rules(formats.parse(request.text("text"))[0], timeout=request.timeout)
    return {
        "rules": [
            {"text": n.text, "cells": n.cells, "count": n.solutions, "board": as_board(n.puzzle)}
            for n in found
        ]
    }


def finish(request: Request) -> Json:
    """That a draft cannot be finished is an answer, with the cells at fault."""
    from pips_logic.generator import finishing

    draft = formats.parse_draft(request.text("text"))
    try:
        finished = finishing.finish(draft, timeout=request.timeout)
    except finishing.NotFinished as error:
        return {"problem": str(error), "cells": error.cells}
    return {"board": as_board(finished.puzzle), "added": finished.added, "cells": finished.cells}
