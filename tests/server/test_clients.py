"""Two real clients, and the requests of three tools as their sources build them."""

from urllib.error import HTTPError

import pytest
from deep_translator import LibreTranslator
from deep_translator.exceptions import AuthorizationException
from libretranslatepy import LibreTranslateAPI


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")


def test_libretranslatepy(start):
    url = start(api_key="secret").url
    api = LibreTranslateAPI(url, "secret")
    assert api.translate("你好", "zh", "en") == api.translate("你好", "auto", "en") == "Hello"
    assert api.detect("你好")[0]["language"] == "zh"
    assert {"zh", "en"} < {language["code"] for language in api.languages()}
    with pytest.raises(HTTPError, match="403"):
        LibreTranslateAPI(url).translate("你好", "zh", "en")
    with pytest.raises(HTTPError, match="413"):  # and no broken pipe, though the answer precedes the body
        api.translate("a" * 20_000_000, "zh", "en")


def test_deep_translator(start, client):
    def translator(server, key):
        return LibreTranslator("zh", "en", api_key=key, custom_url=f"{server.url}/")

    assert translator(client, "it insists on one").translate_batch(["你好", "谢谢"]) == ["Hello", "Thanks"]
    assert translator(client, "any").translate("你好" + "\u3000" * 19_000).strip() == "Hello"
    with pytest.raises(AuthorizationException):
        translator(start(api_key="secret"), "wrong").translate("你好")


def test_weblate(start):
    client = start(api_key="secret")

    def translated(texts, source, target):
        asked = {"api_key": "secret", "q": texts, "source": source, "target": target}
        return client.post("/translate", json=asked).json()["translatedText"]

    codes = [language["code"] for language in client.get("/languages").json()]  # it sends no key here
    assert {"zh", "zh-Hans", "zh-Hant", "en"} < set(codes)
    assert translated(["test"], "en", "de") == ["Test"]
    texts = translated([f"你好[X{number}X]" for number in range(20)], "zh-Hans", "en")
    assert [text.count(f"[X{number}X]") for number, text in enumerate(texts)] == [1] * 20


@pytest.mark.parametrize("key", ["", ' "api_key": "secret" '])
def test_subtitle_edit(start, key):
    client = start(api_key="secret" if key else None)
    body = '{"q": "你好<br />谢谢\t谢谢", "source": "zt", "target": "en"' + key + "}"
    response = client.post("/translate", content=body.encode(), headers={"Content-Type": "application/json"})
    assert response.text.startswith('{"translatedText":"Hello<br />Thanks\\tThanks"')


def test_omegat(client):
    response = client.get("/translate", params={"q": "<f0>你好</f0>", "source": "zh", "target": "en"})
    assert response.json()["translatedText"] == "<f0>Hello</f0>"
