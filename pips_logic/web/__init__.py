"""The web page, and the two ways of running it.

The page in `static/` holds no game logic: it calls `bridge`, which calls the library. `server`
runs the bridge in worker processes; `site` writes a copy of the page that runs it in the browser.
"""
