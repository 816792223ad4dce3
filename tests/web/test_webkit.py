"""The main journey in WebKit, the engine of every browser on an iPhone."""

import os
import shutil
import subprocess
from urllib.parse import urlencode

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException, TimeoutException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support import require
from tests.web.support import LONG_JOB, NOTE_STARTS, PICTURE, SMALL

PATIENCE_SECONDS = 90  # Only a failing test waits this long.
# Selenium's own driver for WebKitGTK makes a call that Selenium has deprecated.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")


@pytest.fixture(scope="module")
def display():
    """WebKitGTK has no headless mode. Xvfb picks a free display, and prints its number."""
    require(shutil.which("Xvfb"), "there is no Xvfb on PATH; Debian has it in xvfb")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "600x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


@pytest.fixture
def player(display, tmp_path):
    path = shutil.which("WebKitWebDriver")
    require(path, "there is no WebKitWebDriver on PATH; Debian has it in webkit2gtk-driver")
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(tmp_path),
        "DISPLAY": display,
        "JSC_useOMGJIT": "0",  # The optimising compiler doubles the CPU time of a short visit.
        "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # With no graphics card, it only costs time.
    }
    service = webdriver.WebKitGTKService(path, env=environment)
    with webdriver.WebKitGTK(service=service) as driver:
        driver.set_window_size(390, 760)
        yield WebKitPlayer(driver)


class WebKitPlayer:
    def __init__(self, driver):
        self.driver = driver

    def arrive(self, url, **link):
        self.driver.get(f"{url}#{urlencode(link)}")

    def until(self, condition, what):
        wait = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.1, [StaleElementReferenceException])
        try:
            return wait.until(lambda _: condition())
        except TimeoutException:
            pytest.fail(f"{what} never came about. The page says:\n{self.text()}")

    def text(self):
        return self.driver.execute_script("return document.body.innerText")

    def sees(self, text):
        self.until(lambda: text in self.text(), text)

    def tap(self, path):
        def tapped():
            for element in self.driver.find_elements(By.XPATH, path):
                if element.is_displayed() and element.is_enabled():
                    element.click()
                    return True
            return False

        # For a moment after a tap, the page shields that spot from a second one.
        self.until(lambda: not self.driver.find_elements(By.CLASS_NAME, "shield"), "a second tap")
        self.until(tapped, path)

    def press(self, *names):
        for name in names:
            self.tap(f"//button[@aria-label='{name}' or normalize-space()='{name}']")

    def tap_cell(self, row, column):
        self.tap(f"//*[starts-with(@aria-label, 'Row {row + 1}, column {column + 1}:')]")


@pytest.mark.parametrize("kind", ["served", "static"])
@pytest.mark.usefixtures("numpy_wheel")
def test_from_a_link_and_from_a_screenshot_to_a_hint(player, kind, request):
    url = request.getfixturevalue(f"{kind}_url")
    player.arrive(url, board=SMALL)
    player.sees("✓ 4 cells")
    player.press("Domino 1-4")
    player.tap_cell(0, 1)
    player.sees("Region B totals 1, needs 4")
    player.tap_cell(0, 1)
    player.press("Hint", "Tell me why", "Show one domino", "Place it")
    player.sees("Solved!")

    player.arrive(url, fillomino=LONG_JOB)
    player.driver.execute_script(NOTE_STARTS)
    player.press("Explain the next step", "Cancel", "Pips", "Solve")
    player.sees("This is the only solution")
    if kind == "static":
        assert player.driver.execute_script("return starts") == ["wake"]

    player.driver.find_element(By.ID, "picture").send_keys(str(PICTURE))
    player.sees("It was all clear, with 2 dominoes laid")
    player.press("Give me a hint")
    player.sees("Where to look")
    if kind == "static":
        # Under automation, a reload can leave WebKit's service worker installing for ever.
        status = "return document.getElementById('offline').textContent"
        player.until(lambda: player.driver.execute_script(status).startswith("Ready"), "an install")
    player.driver.refresh()
    player.sees("From a screenshot")
