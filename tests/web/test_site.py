import base64
import hashlib
import json
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from graphlib import TopologicalSorter
from zipfile import ZipFile

import pytest

from pips_logic import PuzzleError, facts, screenshot
from pips_logic.core.model import as_date
from pips_logic.web import site as site_module
from pips_logic.web.bridge import answer
from pips_logic.web.pyodide import PYODIDE_FILES, PYODIDE_VERSION
from pips_logic.web.site import LIBRARY, write_site
from tests.support import SAMPLE
from tests.web.support import BOARD

pytestmark = pytest.mark.sweep


def contents(folder):
    return {
        f.relative_to(folder).as_posix(): f.read_bytes() for f in folder.rglob("*") if f.is_file()
    }


def shipped_answer(folder, name, **fields):
    script = "import sys; sys.path[:0] = sys.argv[1:2]; from pips_logic.web.bridge import answer;"
    script += "print(answer(*sys.argv[2:], 60).body)"
    command = [sys.executable, "-I", "-S", "-c", script, folder / LIBRARY, name, json.dumps(fields)]
    return subprocess.check_output(command, text=True).strip()


def test_the_site_names_the_pinned_pyodide(tmp_path):
    write_site(tmp_path / "site")
    site = contents(tmp_path / "site")
    assert {"index.html", "js/main.js", LIBRARY} <= site.keys()
    assert f"/pyodide/v{PYODIDE_VERSION}/full/" in site["js/backend/runtime.js"].decode()


def test_a_local_pyodide_is_copied_in(tmp_path, pyodide):
    assert json.loads((pyodide / "package.json").read_text())["version"] == PYODIDE_VERSION
    write_site(tmp_path / "site", pyodide)
    copies = contents(tmp_path / "site" / "pyodide")
    assert {name: len(copies[name]) for name in copies if "numpy" not in name} == PYODIDE_FILES
    assert "http" not in (tmp_path / "site/js/backend/runtime.js").read_text()


def test_the_library_is_sources_and_bundled_facts_only(tmp_path):
    facts.add([replace(SAMPLE, date=as_date(20310203), difficulty="easy")])
    write_site(tmp_path / "site")
    with ZipFile(tmp_path / "site" / LIBRARY) as library:
        names = [name for name in library.namelist() if "LICENSE" not in name]
        [other] = [name for name in names if not name.endswith((".py", ".npz"))]
        assert library.read(other) == facts.base.bundled_path().read_bytes()


def test_the_shipped_bridge_needs_only_the_standard_library(tmp_path):
    write_site(tmp_path / "site")
    reply = json.loads(shipped_answer(tmp_path / "site", "hint", text=BOARD, level=4))
    assert all(reply["placement"])


def test_the_shipped_bridge_decodes_a_file_as_the_command_line_does(tmp_path):
    write_site(tmp_path / "site")
    data = base64.b64encode(BOARD.replace("!=", "≠").encode("utf-16")).decode()
    assert (
        shipped_answer(tmp_path / "site", "open", data=data)
        == answer("open", json.dumps({"data": data}), 60).body
    )


def test_a_change_to_any_file_makes_a_new_version(tmp_path, monkeypatch):
    write_site(tmp_path / "older")
    shutil.copytree(site_module.STATIC, tmp_path / "static")
    (tmp_path / "static" / "index.html").write_text("<title>Newer</title>")
    monkeypatch.setattr(site_module, "STATIC", tmp_path / "static")
    write_site(tmp_path / "newer")
    older, newer = (contents(tmp_path / name)["service-worker.js"] for name in ("older", "newer"))
    assert older != newer


def test_a_checkout_with_crlf_line_ends_makes_the_same_site_with_true_digests(
    tmp_path, monkeypatch
):
    write_site(tmp_path / "lf")
    static = shutil.copytree(site_module.STATIC, tmp_path / "static")
    for file in static.rglob("*.*"):
        if file.suffix != ".png":
            file.write_bytes(b"".join(line + b"\r\n" for line in file.read_bytes().splitlines()))
    monkeypatch.setattr(site_module, "STATIC", static)
    write_site(tmp_path / "crlf")
    site = contents(tmp_path / "crlf")
    assert site == contents(tmp_path / "lf")
    digests = dict(re.findall(r'"(\S+)": "sha256-(\S+)"', site["service-worker.js"].decode()))
    assert digests.keys() == site.keys() - {"index.html", "service-worker.js"}
    for name, digest in digests.items():
        assert base64.b64decode(digest) == hashlib.sha256(site[name]).digest()
        # Git on Windows, through which many sites are published, changes line ends on the way.
        assert name.endswith((".png", ".zip")) or b"\r" not in site[name]


def test_the_modules_of_the_page_import_each_other_in_no_circle():
    imports = {
        file: {(file.parent / name).resolve() for name in re.findall(r'from "(\..*)";', text)}
        for file in site_module.STATIC.resolve().rglob("*.js")
        for text in [file.read_text(encoding="utf-8")]
    }
    in_order = list(TopologicalSorter(imports).static_order())  # A circle raises CycleError.
    assert set(in_order) == imports.keys()
    assert imports[site_module.STATIC.resolve() / "js" / "main.js"]


def test_the_page_has_the_readers_limits():
    script = (site_module.STATIC / "js" / "backend" / "pictures.js").read_text(encoding="utf-8")
    limits = {name: int(value) for name, value in re.findall(r"(\w+_PIXELS) = (\w+);", script)}
    assert limits == {name: getattr(screenshot, name) for name in ("MAX_PIXELS", "WORKING_PIXELS")}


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
