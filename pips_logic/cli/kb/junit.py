"""The results of `pips kb test` as JUnit XML, which CI services show."""

import os
from collections.abc import Mapping, Sequence
from xml.etree import ElementTree

from pips_logic.cli.arguments import holds_something_else
from pips_logic.core.wording import printable
from pips_logic.errors import PuzzleError
from pips_logic.facts.regression import Result

_ELEMENT_BY_STATUS = {"failed": "failure", "undecided": "error", "unread": "error"}


def prepare_junit(path: str) -> None:
    """Fail before the work starts, and above all on a slip such as `--junit puzzles.json`."""
    if path == "-":
        raise PuzzleError("--junit needs the name of a file, such as results.xml")
    if holds_something_else(path, ".xml", b"<testsuite"):
        raise PuzzleError(f"{path} exists and is not a report, so --junit will not replace it")
    os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
    # Emptied now, an earlier report cannot pass for that of a run which was cut short.
    open(path, "wb").close()


def write_junit(path: str, suites: Mapping[str, Sequence[tuple[str, Result]]]) -> None:
    """A suite for each engine, with a case for each fact."""
    root = ElementTree.Element("testsuites", name="pips kb test")
    for engine, cases in suites.items():
        totals = _totals([result for _, result in cases])
        suite = ElementTree.SubElement(root, "testsuite", {"name": engine, **totals})
        for name, (status, problems, seconds) in cases:
            case = ElementTree.SubElement(
                suite, "testcase", classname=engine, name=printable(name), time=f"{seconds:.6f}"
            )
            if element := _ELEMENT_BY_STATUS.get(status):
                message = printable("; ".join(problems))
                ElementTree.SubElement(case, element, type=status, message=message).text = message
    root.attrib |= _totals([result for cases in suites.values() for _, result in cases])
    ElementTree.indent(root)
    ElementTree.ElementTree(root).write(path, encoding="utf-8", xml_declaration=True)


def _totals(results: Sequence[Result]) -> dict[str, str]:
    elements = [_ELEMENT_BY_STATUS.get(result.status) for result in results]
    return {
        "tests": str(len(results)),
        "failures": str(elements.count("failure")),
        "errors": str(elements.count("error")),
        "time": f"{sum(result.seconds for result in results):.6f}",
    }
