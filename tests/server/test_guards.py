import logging
import socket

import pytest

from emotrans import ModelError
from emotrans.server.catalogue import Offer

HELLO = {"q": "你好", "source": "zh", "target": "en"}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:5000"}, 200),
        ({"Host": "[::1]:5000"}, 200),
        ({"Host": "site.example:5000", "Origin": "http://site.example:5000"}, 403),
        ({"Host": "localhost.site.example"}, 403),
        ({"Host": "localhost:5000", "Origin": "http://localhost:5000"}, 200),
        ({"Host": "localhost:5000", "Origin": "http://localhost:8000"}, 403),
        ({"Origin": "https://site.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Sec-Fetch-Site": "same-origin", "Origin": "https://proxy.example"}, 200),
    ],
)
def test_other_sites_are_kept_out(client, headers, status):
    for response in (
        client.post("/translate", data=HELLO, headers=headers),
        client.get("/translate", params=HELLO, headers=headers),
    ):
        assert response.status_code == status and "access-control-allow-origin" not in response.headers


def test_a_link_may_lead_to_the_page(client):
    response = client.get("/", headers={"Sec-Fetch-Site": "cross-site"})
    assert response.status_code == 200 and "default-src 'self'" in response.headers["content-security-policy"]


def test_named_hosts_and_origins_are_let_in(start):
    client = start(hosts=("Emotrans",), origins=("https://site.example",))
    headers = {"Host": "emotrans:5000", "Origin": "https://site.example", "Sec-Fetch-Site": "cross-site"}
    preflight = client.options("/translate", headers={**headers, "Access-Control-Request-Method": "POST"})
    for response in (preflight, client.post("/translate", json=HELLO, headers=headers)):
        assert response.status_code == 200
        assert response.headers["access-control-allow-origin"] == "https://site.example"
    assert client.post("/translate", json=HELLO, headers={"Origin": "https://b.example"}).status_code == 403


def test_every_route_that_works_needs_the_key(start):
    client = start(api_key="密钥")
    for route in ("/translate", "/translate_file", "/detect", "/analyze", "/check"):
        for key in (None, "", "wrong", 5, ["密钥"]):
            assert client.post(route, json={**HELLO, "api_key": key}).status_code == 403
    response = client.post("/translate", json={**HELLO, "api_key": "密钥"}, headers={"Host": "any.example"})
    assert response.status_code == 200 and client.get("/frontend/settings").json()["keyRequired"]


def test_a_request_cannot_name_a_model(client):
    asked = {**HELLO, "model": "other", "glossary": "missing.csv", "classifier": "missing"}
    assert client.post("/translate", json=asked).json()["model"] == "table"


def test_a_body_is_limited_with_or_without_its_length(client):
    assert client.post("/translate", content=b"q=" + b"a" * 2**20).status_code == 413
    assert client.post("/translate", content=iter([b"a" * 2**19] * 3)).status_code == 413


@pytest.mark.parametrize(("length", "status"), [(10, b"408"), (10**10, b"413")])
def test_a_body_that_never_comes_holds_no_place(start, length, status):
    client = start(limits={"body_seconds": 0.05})
    with socket.create_connection(("127.0.0.1", client.base_url.port)) as connection:
        connection.sendall(
            b"POST /translate HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n" % length
        )
        assert connection.recv(100).split()[1] == status
    assert client.service.requests.taken == 0


def test_a_failure_is_logged_without_the_text(client, caplog):
    caplog.set_level(logging.DEBUG)
    caplog.set_level(logging.WARNING, "httpx")
    caplog.set_level(logging.WARNING, "httpcore")
    caplog.handler.setLevel(logging.DEBUG)
    response = client.post("/translate", params={**HELLO, "q": ["炸PRIVATE"] * 2, "api_key": "PRIVATE"})
    assert response.status_code == 500 and "RuntimeError" in caplog.text
    assert "PRIVATE" not in caplog.text + response.text
    assert client.post("/translate", json=HELLO).status_code == 200


def test_a_model_that_cannot_load_shows_no_path(start, caplog):
    def load():
        raise ModelError("cannot load /private/folder")

    response = start(offers={("zh", "en"): Offer("broken", load)}).post("/translate", json=HELLO)
    assert (
        response.status_code == 500 and "/private" not in response.text and "/private/folder" in caplog.text
    )
