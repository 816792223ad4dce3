"""Someone at the page, who finds things by their roles and names, as a screen reader does."""

import re
from urllib.parse import urlencode

from playwright.sync_api import expect

PATIENCE_MILLISECONDS = 90_000  # Only a failing test waits this long.
FORGET_BOARDS = """
    document.getElementById("paint-new").click();
    localStorage.setItem("pips-logic:1:pips-recent", "[]");
"""


class Player:
    def __init__(self, context, url, has_touch):
        self.page, self.url, self.has_touch = context.new_page(), url, has_touch
        self.trouble = []
        context.set_default_timeout(PATIENCE_MILLISECONDS)
        context.on("request", self._note_request)
        self.page.on("console", self._note_message)
        self.page.on("pageerror", lambda error: self.trouble.append(error.stack))

    def _note_request(self, request):
        if not request.url.startswith(self.url):
            self.trouble.append(f"a request for {request.url}")

    def _note_message(self, message):
        if message.type in ("error", "warning"):
            self.trouble.append(message.text)

    def forgive_failed_downloads(self):
        self.trouble = [text for text in self.trouble if "Failed to load resource" not in text]

    def require_no_trouble(self):
        trouble, self.trouble = self.trouble, []
        assert trouble == [], trouble
        overflow = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
        assert self.page.evaluate(overflow) == 0

    def arrive(self, **link):
        self.page.goto(f"{self.url}#{urlencode(link)}" if link else self.url)
        self.page.wait_for_url(self.url)

    def start_on(self, board):
        """Opens a board with all its dominoes in the tray."""
        self.page.evaluate(FORGET_BOARDS)
        self.arrive(board=board)
        self.sees("✓")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def field(self, name):
        return self.page.get_by_label(name, exact=True)

    def cell(self, row, column):
        return self.page.get_by_role("gridcell", name=f"Row {row + 1}, column {column + 1}:")

    def cells(self, description):
        return self.page.get_by_role("gridcell", name=re.compile(description))

    def tap(self, target):
        (target.tap if self.has_touch else target.click)()

    def press(self, *names):
        for name in names:
            self.tap(self.button(name))

    def drag(self, *targets):
        """From the middle of the first element through the middles of the others."""
        targets[0].hover(trial=True)
        boxes = [target.bounding_box() for target in targets]
        self.drag_through([(b["x"] + b["width"] / 2, b["y"] + b["height"] / 2) for b in boxes])

    def drag_through(self, points):
        if self.has_touch:
            session = self.page.context.new_cdp_session(self.page)
            for index, (x, y) in enumerate([*points, points[-1]]):
                touch = {"type": "touchMove" if index else "touchStart"}
                session.send(
                    "Input.dispatchTouchEvent", touch | {"touchPoints": [{"x": x, "y": y}]}
                )
            session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
            return
        self.page.mouse.move(*points[0])
        self.page.mouse.down()
        for point in points[1:]:
            self.page.mouse.move(*point)
        self.page.mouse.up()

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def sees_in(self, cell, text):
        expect(self.cell(*cell)).to_have_accessible_name(re.compile(text))
