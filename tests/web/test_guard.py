import asyncio

import httpx
import pytest
from starlette.responses import PlainTextResponse

from pips_logic.web.guard import Guard


def request(method, listening_on="127.0.0.1", **headers):
    """The request goes straight to the guard, through no socket."""

    async def send():
        transport = httpx.ASGITransport(Guard(PlainTextResponse("let in"), listening_on))
        async with httpx.AsyncClient(transport=transport) as client:
            named = {name.replace("_", "-"): value for name, value in headers.items()}
            return await client.request(method, "http://127.0.0.1:8765/", headers=named)

    return asyncio.run(send())


@pytest.mark.parametrize("host", ["127.0.0.1:8765", "localhost", "LOCALHOST:1", "[::1]:8765"])
def test_loopback_names_are_let_in(host):
    assert request("GET", host=host).text == "let in"


@pytest.mark.parametrize(
    "host", ["other.test", "localhost.other.test", "127.0.0.1.other.test", "192.0.2.7", "", "[::1"]
)
def test_other_names_are_refused(host):
    reply = request("GET", host=host)
    assert reply.status_code == 403
    assert "host name" in reply.json()["error"]


def test_on_a_network_any_number_is_let_in_but_only_the_chosen_name():
    assert request("GET", "0.0.0.0", host="192.0.2.7:8765").status_code == 200
    assert request("GET", "0.0.0.0", host="other.test:8765").status_code == 403
    assert request("GET", "Laptop.test", host="laptop.test:8765").status_code == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "http://other.test"},
        {"origin": "http://127.0.0.1:9999"},
        {"origin": "null"},
        {"sec_fetch_site": "cross-site"},
        {"sec_fetch_site": "same-site"},
    ],
)
def test_other_sites_may_link_but_not_post(headers):
    assert request("GET", **headers).status_code == 200
    assert request("POST", **headers).status_code == 403


def test_the_page_itself_and_plain_programs_may_post():
    own = {"origin": "http://127.0.0.1:8765", "sec_fetch_site": "same-origin"}
    assert request("POST", **own).status_code == 200
    assert request("POST").status_code == 200


def test_no_other_site_may_frame_the_page():
    assert request("GET").headers["content-security-policy"] == "frame-ancestors 'none'"
