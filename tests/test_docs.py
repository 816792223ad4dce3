"""Every `pycon` and `console` block of the README and the docs is run, and every link followed.

A command must exit with 0, unless its line ends with a comment such as `# exits 1`.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import ROOT

each_page = pytest.mark.parametrize(
    "page",
    [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md")), ROOT / "benchmarks/README.md"],
    ids=lambda page: page.relative_to(ROOT).as_posix(),
)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
READER_GONE = 141  # The status of a command that `| head` has cut short.


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.M | re.S)


def anchors(page):
    """The names that GitHub gives to the page's headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    broken = []
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', text):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    return broken


def wrong_commands(page):
    wrong = []
    for block in blocks(page, "console"):
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
            done = subprocess.run(
                ["bash", "-o", "pipefail", "-c", command],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                timeout=120,
            )
            noted = re.search(r" # exits (\d+)$", command)
            if done.returncode not in ([int(noted[1])] if noted else [0, READER_GONE]):
                wrong.append(f"$ {command}\nexits {done.returncode}")
            if not doctest.OutputChecker().check_output(shown, done.stdout, FLAGS):
                wrong.append(f"$ {command}\n{done.stdout}")
    return wrong


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setenv("PYTHONUTF8", "1")
    monkeypatch.setenv("PYTHONUNBUFFERED", "1")
    monkeypatch.delenv("COLUMNS", raising=False)


@pytest.mark.sweep
@each_page
def test_the_examples_give_what_is_shown(page):
    source = "\n".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(source, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=FLAGS).run(examples).failed == 0
    wrong = wrong_commands(page)
    assert not wrong, "\n".join(wrong)


@each_page
def test_links_and_quoted_source_are_real(page):
    assert broken_links(page) == []
    files = [*ROOT.glob("pips_logic/**/*.py"), *ROOT.glob("examples/*.py")]
    source = "".join(path.read_text("utf-8") for path in files)
    for excerpt in blocks(page, "python"):
        assert " ".join(excerpt.split()) in " ".join(source.split())


def test_a_wrong_status_or_anchor_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "## The `kb` command\n[a](#the-kb-command) [b](page.md#comment) [c](absent.md)\n"
        "```console\n$ false | cat\n$ false  # exits 1\n$ true  # exits 1\n```\n"
        "```sh\n# comment\n```\n"
    )
    assert broken_links(page) == ["page.md#comment", "absent.md"]
    assert wrong_commands(page) == ["$ false | cat\nexits 1", "$ true  # exits 1\nexits 0"]
