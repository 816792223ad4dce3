"""Keeps other web sites from using the server through its user's browser."""

import ipaddress
import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

RESPONSE_HEADERS = {
    "Cache-Control": "no-cache",  # After an upgrade, old modules must not mix with new ones.
    "Content-Security-Policy": "frame-ancestors 'none'",  # The page itself holds the rest.
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_HOST_HEADER = re.compile(r"(?:\[(?P<ipv6>[0-9a-f:.]+)\]|(?P<name>[^:]+))(?::\d+)?")


class Guard:
    """Refuses foreign `Host` names and cross-site posts to a server that listens on `host`."""

    def __init__(self, app: ASGIApp, host: str) -> None:
        self._app = app
        self._host = host.lower()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(RESPONSE_HEADERS)
            await send(message)

        objection = self._objection(scope) if scope["type"] == "http" else None
        app = JSONResponse({"error": objection}, 403) if objection else self._app
        await app(scope, receive, send_with_headers)

    def _objection(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if not self._is_ours(host):
            return "this server does not answer to that host name; use the address that it printed"
        own_origin = f"http://{host}"
        if scope["method"] not in ("GET", "HEAD") and (
            headers.get("origin", own_origin).lower() != own_origin
            or headers.get("sec-fetch-site", "same-origin") != "same-origin"
        ):
            return "this server takes no posts from other sites"
        return None

    def _is_ours(self, host_header: str) -> bool:
        match = _HOST_HEADER.fullmatch(host_header)
        if not match:
            return False
        name = match["ipv6"] or match["name"]
        if name == self._host or is_loopback(name):
            return True
        # A stranger can point a name of theirs at this machine, but a number is what it is.
        return not is_loopback(self._host) and _address(name) is not None


def is_loopback(host: str) -> bool:
    address = _address(host)
    return host.lower() == "localhost" if address is None else address.is_loopback


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None
