"""Someone at the page, who finds things by their roles and names, as a screen reader does."""

import re
from contextlib import contextmanager
from urllib.parse import urlencode

from playwright.sync_api import expect

PATIENCE_MILLISECONDS = 90_000  # Only a failing test waits this long.
TEXT = "The board as text"
# It is done as the page goes, or a reply that is still on its way could store something after it.
STORE_ONLY = """(items) => addEventListener("pagehide", () => {
    sessionStorage.clear();
    localStorage.clear();
    Object.assign(localStorage, items);
})"""
START_AFRESH = """async () => {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    const { pips } = await import("./js/pips/game.js");
    const { fillomino } = await import("./js/fillomino/game.js");
    for (const { store, coach } of [pips, fillomino]) {
        store.replace({ ...store.initial, id: Math.random() });
        coach.dismiss();
    }
    document.querySelector("[data-game=pips]").click();
    document.getElementById("notice").textContent = "";
    delete performance.now;
    localStorage.clear();
}"""
PASTE = """(text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


class Player:
    def __init__(self, context, url, has_touch):
        self.page, self.url, self.has_touch = context.new_page(), url, has_touch
        self.trouble = []
        context.set_default_timeout(PATIENCE_MILLISECONDS)
        context.on("request", self._note_request)
        self._watch()

    def _watch(self):
        self.page.on("console", self._note_message)
        self.page.on("pageerror", lambda error: self.trouble.append(error.stack))

    def _note_request(self, request):
        # A blob is a file that the page holds, and never leaves the browser.
        if not request.url.startswith((self.url, "blob:")):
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

    def come_back_to(self, stored):
        """A new visit, in a browser that has kept just these items."""
        self.page.evaluate(STORE_ONLY, stored)
        self.page.reload()

    @contextmanager
    def in_another_tab(self, script=""):
        """Goes on in a new tab of the same browser, in which `script` runs before the page."""
        first, self.page = self.page, self.page.context.new_page()
        try:
            self._watch()
            self.page.add_init_script(script)
            self.arrive()
            yield
        finally:
            self.page.close()
            self.page = first

    def start_afresh(self):
        """Brings back the samples and forgets all other boards, for less than a reload costs."""
        self.page.unroute_all()
        self.page.evaluate(START_AFRESH)

    def start_on(self, board):
        """Opens a board with all its dominoes in the tray."""
        self.page.evaluate(START_AFRESH)
        self.arrive(board=board)
        self.sees("✓")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def field(self, name):
        return self.page.get_by_label(name, exact=True).filter(visible=True)

    def cell(self, row, column):
        return self.page.get_by_role("gridcell", name=f"Row {row + 1}, column {column + 1}:")

    def cells(self, description):
        return self.page.get_by_role("gridcell", name=re.compile(description))

    def tap(self, target):
        (target.tap if self.has_touch else target.click)()

    def press(self, *names):
        for name in names:
            self.tap(self.button(name))

    def lay(self, domino, cell):
        self.press(f"Domino {domino}")
        self.tap(self.cell(*cell))

    def share(self):
        self.press("Share")
        link = self.field("Link").input_value()
        self.press("Close")
        return link

    def retype(self, text):
        """Changes the typed board into `text`, as edits do that keep its first character."""
        self.field(TEXT).evaluate("(field) => (field.focus(), field.setSelectionRange(1, 9999))")
        self.page.keyboard.insert_text(text[1:])

    def paste(self, text):
        self.page.evaluate(PASTE, text)

    def pick(self, selector, file):
        self.page.set_input_files(selector, file)

    def board(self):
        """What each cell says of itself."""
        return self.page.get_by_role("gridcell").evaluate_all(
            "(all) => all.map((c) => c.ariaLabel)"
        )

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
