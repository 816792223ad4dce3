import signal
from importlib.util import find_spec

import pytest
from hypothesis import HealthCheck, Phase, settings

from tests import support

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    suppress_health_check=list(HealthCheck),
    phases=[Phase.explicit, Phase.generate, Phase.shrink],  # Explaining a failure takes minutes.
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def ctrl_c_is_heard():
    """A shell's background job ignores Ctrl-C, and so would each process that a test starts."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def pips_home(tmp_path, monkeypatch):
    """No test sees the facts of whoever runs it, or the real feed."""
    home = tmp_path / "pips-home"
    monkeypatch.setenv("PIPS_HOME", str(home))
    monkeypatch.setenv("PIPS_FEED_URL", "no-feed:{date}")
    return home


@pytest.fixture(autouse=True)
def cp_needs_its_extra(request):
    if "engine" in request.fixturenames and request.getfixturevalue("engine") == "cp":
        support.require(find_spec("ortools"), "OR-Tools is not installed")


@pytest.fixture(scope="session")
def data():
    """The folder of third-party puzzles, which are read in place."""
    support.require(support.DATA.is_dir(), f"no puzzle data at {support.DATA}; set PIPS_TEST_DATA")
    return support.DATA


@pytest.fixture(scope="session")
def archive(data):
    """Each real puzzle with its published number of solutions."""
    return support.read_archive()
