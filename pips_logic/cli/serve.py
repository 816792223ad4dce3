"""pips serve"""

import errno
import socket
import threading
import webbrowser
from contextlib import suppress

import click

from pips_logic.cli import output
from pips_logic.errors import PuzzleError
from pips_logic.web.guard import is_loopback
from pips_logic.web.server import serve

# The browser keeps a board under its address, so the same port brings back the last one.
USUAL_PORT = 8765


@click.command("serve", epilog=output.examples("pips serve", "pips serve --port 9000 --no-browser"))
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"The port, or 0 for any.  [default: {USUAL_PORT} if it is free]",
)
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    metavar="ADDRESS",
    help="Where to listen. With 0.0.0.0, a phone on your network can open the page.",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def command(port: int | None, host: str, no_browser: bool) -> None:
    """Open the web page, served from this machine."""
    with _listen(host, port) as listener:
        address = _address(host, listener.getsockname()[1])
        output.say(f"Pips Logic is at {address} (Ctrl-C stops it)")
        if not is_loopback(host):
            output.notice("There is no login: anyone who can reach this machine can use the page.")
        if not no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        with suppress(KeyboardInterrupt):
            serve(listener, host)


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, USUAL_PORT if port is None else port), family=family)
    except (OSError, TypeError) as error:  # A name that cannot be encoded is a TypeError.
        if getattr(error, "errno", None) != errno.EADDRINUSE:
            raise PuzzleError(f"cannot listen on {host}: {error}") from None
    if port is None:
        return _listen(host, 0)
    raise PuzzleError(f"port {port} is in use; choose another with --port")


def _address(host: str, port: int) -> str:
    name = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{name}]:{port}/" if ":" in name else f"http://{name}:{port}/"
