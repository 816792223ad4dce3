"""The page and the bridge over HTTP."""

import asyncio
import math
import mimetypes
import socket
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from pips_logic.core.wording import quoted
from pips_logic.web.bridge import Reply, max_request_bytes, refusal, too_large
from pips_logic.web.guard import Guard
from pips_logic.web.pool import Pool

# Long searches have workers of their own, so that they never hold up the usual ones.
USUAL_SECONDS, USUAL_WORKERS = 5.0, 4
LONGEST_SECONDS, LONG_WORKERS = 120.0, 2
# So have the calls that follow every move and edit, which never search.
QUICK_CALLS, QUICK_WORKERS = {"check", "read", "fillomino-check", "fillomino-number"}, 2

_CANCELLED = refusal(400, "the request was cancelled")


def serve(listener: socket.socket, host: str) -> None:
    """Answer on `listener`, which is bound to `host`, until interrupted."""
    config = uvicorn.Config(create_app(host), log_level="warning", proxy_headers=False, ws="none")
    _Server(config).run([listener])


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Hang up on everyone, which cancels their searches, rather than wait for them."""
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)


def create_app(host: str) -> Starlette:
    # Windows' registry may call these plain text, which browsers refuse as a module or a style.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    return Starlette(
        routes=[
            Mount("/api", routes=[Route("/{name}", _call, methods=["POST"])]),
            Mount("/", StaticFiles(packages=[("pips_logic.web", "static")], html=True)),
        ],
        middleware=[Middleware(Guard, host=host)],
        exception_handlers={HTTPException: _as_json},
        lifespan=_pools,
    )


@asynccontextmanager
async def _pools(_: Starlette) -> AsyncIterator[dict[str, Pool]]:
    pools = {"quick": Pool(QUICK_WORKERS), "usual": Pool(USUAL_WORKERS), "long": Pool(LONG_WORKERS)}
    yield pools
    for pool in pools.values():
        await pool.close()


async def _call(request: Request) -> Response:
    name, timeout = request.path_params["name"], _time_limit(request)
    kind = "usual" if timeout <= USUAL_SECONDS else "long"
    pool: Pool = getattr(request.state, "quick" if name in QUICK_CALLS else kind)
    try:
        work = pool.answer(name, await _body(request, name), timeout)
        reply = await _unless_cancelled(request, work)
    except ClientDisconnect:
        reply = _CANCELLED
    return Response(reply.body, reply.status, media_type="application/json")


def _time_limit(request: Request) -> float:
    asked = request.query_params.get("timeout", USUAL_SECONDS)
    try:
        seconds = float(asked)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds <= LONGEST_SECONDS:
        raise HTTPException(
            400, f"a time limit is from 0 to {LONGEST_SECONDS:g} seconds, not {quoted(asked)}"
        )
    return seconds


async def _body(request: Request, name: str) -> str:
    # No other site can send this type without first asking for leave, which is never given.
    if request.headers.get("content-type", "").split(";")[0].strip().lower() != "application/json":
        raise HTTPException(415, "send JSON, with the Content-Type application/json")
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > max_request_bytes(name):
            raise HTTPException(413, too_large(name))
    try:
        return body.decode()
    except UnicodeDecodeError:
        raise HTTPException(400, "the request is not UTF-8") from None


async def _unless_cancelled(request: Request, work: Awaitable[Reply]) -> Reply:
    """The page cancels by hanging up, which is all there is to receive once the body is read."""
    reply, hang_up = asyncio.ensure_future(work), asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([reply, hang_up], return_when=asyncio.FIRST_COMPLETED)
        return reply.result() if reply.done() else _CANCELLED
    finally:
        reply.cancel()
        hang_up.cancel()
        await asyncio.wait([reply])  # Until its worker is gone.


def _as_json(_: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    return JSONResponse({"error": error.detail}, error.status_code, error.headers)
