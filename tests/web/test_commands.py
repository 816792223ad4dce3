import os
import queue
import shutil
import socket

import pytest
from click.testing import CliRunner

from pips_logic.cli import main
from pips_logic.cli import serve as serve_command
from pips_logic.web.pyodide import PYODIDE_FILES


@pytest.fixture
def listening(monkeypatch):
    """Where `pips serve` has listened. It stops as soon as it has."""
    addresses = []
    monkeypatch.setattr(serve_command, "serve", lambda s, _: addresses.append(s.getsockname()))
    return addresses


@pytest.fixture
def taken_port():
    with socket.create_server(("127.0.0.1", 0)) as other:
        yield other.getsockname()[1]


def pips(*words):
    return CliRunner().invoke(main, list(map(str, words)))


def test_serve_binds_loopback_and_opens_the_address_that_it_prints(listening, monkeypatch):
    opened = queue.Queue()
    monkeypatch.setattr("webbrowser.open", opened.put)
    result = pips("serve", "--port", 0)
    [(host, port)] = listening
    assert host == "127.0.0.1"
    assert opened.get(timeout=60) == f"http://127.0.0.1:{port}/"
    assert f"http://127.0.0.1:{port}/" in result.stdout


def test_serve_moves_aside_when_its_usual_port_is_taken(listening, taken_port, monkeypatch):
    monkeypatch.setattr(serve_command, "USUAL_PORT", taken_port)
    assert pips("serve", "--no-browser").exit_code == 0
    assert listening[0][1] != taken_port


def test_serve_says_so_when_the_chosen_port_is_taken(listening, taken_port):
    result = pips("serve", "--no-browser", "--port", taken_port)
    assert (result.exit_code, listening) == (2, [])
    assert f"port {taken_port} is in use" in result.stderr


def test_site_writes_the_page_and_says_how_to_try_it(tmp_path):
    result = pips("site", tmp_path / "site")
    assert result.exit_code == 0
    assert "http.server" in result.stdout
    assert (tmp_path / "site" / "index.html").exists()


@pytest.fixture
def npm_package(tmp_path):
    """A stand-in for Pyodide as npm installs it, with no NumPy."""
    (tmp_path / "npm").mkdir()
    for name in PYODIDE_FILES:
        (tmp_path / "npm" / name).write_text(name)
    return tmp_path / "npm"


@pytest.fixture
def index(tmp_path, monkeypatch):
    """The only place where pip looks for packages."""
    (tmp_path / "index").mkdir()
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path / "index"))
    monkeypatch.delenv("PIP_CONSTRAINT", raising=False)
    return tmp_path / "index"


def test_site_downloads_numpy_for_a_local_pyodide_once(tmp_path, npm_package, index, numpy_wheel):
    shutil.copy(numpy_wheel, index)
    first, again = (pips("site", tmp_path / "site", "--pyodide", npm_package) for _ in range(2))
    assert ("Downloading NumPy" in first.stderr, again.stderr) == (True, "")
    assert (tmp_path / "site/pyodide" / numpy_wheel.name).read_bytes() == numpy_wheel.read_bytes()
    assert numpy_wheel.name in (tmp_path / "site/js/backend/runtime.js").read_text()


def test_site_says_how_to_get_numpy_when_pip_cannot(tmp_path, npm_package, index):
    result = pips("site", tmp_path / "site", "--pyodide", npm_package)
    assert result.exit_code == 0
    assert "cannot read screenshots" in result.stderr and "pip download numpy" in result.stderr
