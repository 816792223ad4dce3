import os
from functools import partial
from pathlib import Path

import pytest

from pips_logic.web.pyodide import NUMPY_DOWNLOAD, numpy_in
from pips_logic.web.site import write_site
from tests.support import require
from tests.web.support import FileHost, Served, StandInFeed, serving


def pytest_collection_modifyitems(items):
    for item in items:
        if {"chromium", "display"} & set(item.fixturenames):
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="session")
def feed_url():
    with serving(StandInFeed) as address:
        yield address + "{date}"


@pytest.fixture(scope="session")
def served(feed_url, tmp_path_factory):
    home = tmp_path_factory.mktemp("served-home")
    server = Served("--port", "0", PIPS_HOME=str(home), PIPS_FEED_URL=feed_url)
    yield server
    assert server.stop() == (0, "")


@pytest.fixture(scope="session")
def pyodide():
    folder = os.environ.get("PIPS_TEST_PYODIDE")
    require(folder, "set PIPS_TEST_PYODIDE to the folder of the npm package pyodide")
    return Path(folder)


@pytest.fixture(scope="session")
def numpy_wheel(pyodide):
    require(numpy_in(pyodide), f"Pyodide's folder needs NumPy: {NUMPY_DOWNLOAD} --dest {pyodide}")
    return numpy_in(pyodide)


@pytest.fixture(scope="session")
def served_url(served):
    return served.url


@pytest.fixture(scope="session")
def static_url(pyodide, tmp_path_factory):
    """The site is in a subfolder, as it is on most file hosts."""
    root = tmp_path_factory.mktemp("host")
    write_site(root / "pips", pyodide)
    with serving(partial(FileHost, directory=root)) as address:
        yield f"{address}pips/"
