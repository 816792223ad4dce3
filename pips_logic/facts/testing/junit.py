"""Results as JUnit XML, which CI services show."""

from collections.abc import Mapping, Sequence
from itertools import count
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

from pips_logic.core.wording import printable
from pips_logic.facts.testing.judging import Result


def write_junit(
    path: str, suites: Mapping[str, Sequence[Result]], unread: Sequence[tuple[str, str]]
) -> None:
    """Write a suite for each solver with a case for each name, and one for what was not read."""
    root = Element("testsuites", name="pips kb test")
    for solver, results in suites.items():
        suite, names = SubElement(root, "testsuite", name=solver), set[str]()
        for result in results:
            case = _add_case(suite, result.case.name, names, result.reply.seconds)
            if result.problems:
                tag = "failure" if result.status == "failed" else "error"
                message = printable("; ".join(result.problems))
                text = f"{message}\n{result.report()}"
                SubElement(case, tag, type=result.status, message=message).text = text
    if unread:
        suite, names = SubElement(root, "testsuite", name="input"), set()
        for name, message in unread:
            case, text = _add_case(suite, name, names, 0), printable(message)
            SubElement(case, "error", type="unread", message=text).text = text
    for element in root, *root:
        for total, tag in ("tests", "testcase"), ("failures", "failure"), ("errors", "error"):
            element.set(total, str(len(element.findall(f".//{tag}"))))
        element.set("time", f"{sum(float(c.attrib['time']) for c in element.iter('testcase')):.6f}")
    indent(root)
    ElementTree(root).write(path, encoding="utf-8", xml_declaration=True)


def _add_case(suite: Element, name: str, taken: set[str], seconds: float) -> Element:
    """Add a case under a name of its own, since CI services merge those that share one."""
    numbered = (printable(name if n == 1 else f"{name} ({n})") for n in count(1))
    taken.add(name := next(other for other in numbered if other not in taken))
    classname = suite.attrib["name"]
    return SubElement(suite, "testcase", classname=classname, name=name, time=f"{seconds:.6f}")
