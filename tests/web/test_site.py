import json
import subprocess
import sys
from dataclasses import replace
from zipfile import ZipFile

import pytest

from pips_logic import PuzzleError, facts
from pips_logic.model import as_date
from pips_logic.web.site import LIBRARY, PYODIDE_FILES, PYODIDE_VERSION, write_site
from tests.support import SAMPLE
from tests.web.support import BOARD


def contents(folder):
    return {str(f.relative_to(folder)): f.read_bytes() for f in folder.rglob("*") if f.is_file()}


def test_the_site_names_the_pinned_pyodide(tmp_path):
    write_site(tmp_path / "site")
    site = contents(tmp_path / "site")
    assert {"index.html", "js/main.js", LIBRARY} <= site.keys()
    assert f"/pyodide/v{PYODIDE_VERSION}/full/" in site["js/backend/runtime.js"].decode()


def test_a_local_pyodide_is_copied_in(tmp_path, pyodide):
    assert json.loads((pyodide / "package.json").read_text())["version"] == PYODIDE_VERSION
    write_site(tmp_path / "site", pyodide)
    assert contents(tmp_path / "site" / "pyodide").keys() == set(PYODIDE_FILES)
    assert "http" not in (tmp_path / "site/js/backend/runtime.js").read_text()


def test_the_library_is_sources_and_bundled_facts_only(tmp_path):
    facts.add([replace(SAMPLE, date=as_date(20310203), difficulty="easy")])
    write_site(tmp_path / "site")
    with ZipFile(tmp_path / "site" / LIBRARY) as library:
        [other] = [name for name in library.namelist() if not name.endswith(".py")]
        assert library.read(other) == facts.base.bundled_path().read_bytes()


def test_the_shipped_bridge_needs_only_the_standard_library(tmp_path):
    write_site(tmp_path / "site")
    script = "import sys; sys.path[:0] = sys.argv[1:2]; from pips_logic.web.bridge import answer;"
    script += "print(answer('hint', sys.argv[2], 60).status)"
    fields = json.dumps({"text": BOARD, "level": 4})
    command = [sys.executable, "-I", "-S", "-c", script, tmp_path / "site" / LIBRARY, fields]
    assert subprocess.check_output(command, text=True) == "200\n"


def test_writing_again_gives_the_same_site_and_keeps_other_files(tmp_path):
    site = tmp_path / "site"
    (site / ".git").mkdir(parents=True)
    write_site(site)
    (site / "CNAME").write_text("mine")
    before = contents(site)
    write_site(site)
    assert contents(site) == before


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(PuzzleError, match="holds other files"):
        write_site(tmp_path)
    with pytest.raises(PuzzleError, match="is a file"):
        write_site(tmp_path / "index.html")
    assert contents(tmp_path) == {"index.html": b"mine"}


def test_a_folder_that_is_not_pyodide_is_refused_before_anything_is_written(tmp_path):
    with pytest.raises(PuzzleError, match="npm install pyodide@"):
        write_site(tmp_path / "site", tmp_path)
    assert not (tmp_path / "site").exists()
