import queue
import socket

import pytest
from click.testing import CliRunner

from pips_logic.cli import main
from pips_logic.cli import serve as serve_command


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
