import pytest

ZH_EN = {"source": "zh", "target": "en"}
ANGRY = "这家店的服务太差了！"


@pytest.mark.parametrize(
    ("method", "sent"),
    [
        ("POST", {"json": {"q": "你好", **ZH_EN, "api_key": None, "format": None}}),
        ("POST", {"data": {"q": "你好", **ZH_EN, "alternatives": ""}}),
        ("POST", {"content": "q=你好&source=zh&target=en".encode()}),
        ("POST", {"content": '{"q": "你好", "source": "zh", "target": "en"}'.encode()}),
        ("POST", {"files": {"q": (None, "你好")}, "data": ZH_EN}),
        ("POST", {"params": {"q": "你好", **ZH_EN}}),
        ("POST", {"params": ZH_EN, "json": {"q": "你好"}}),
        ("GET", {"params": {"q": "你好", **ZH_EN}}),
    ],
)
def test_parameters_come_in_every_encoding(client, method, sent):
    reply = client.request(method, "/translate", **sent).json()
    assert reply["translatedText"] == "Hello"
    assert not {"detectedLanguage", "alternatives"} & set(reply)


def test_a_reply_carries_the_evidence(client):
    reply = client.post("/translate", json={"q": ANGRY, **ZH_EN}).json()
    assert reply["translatedText"].endswith("!") and reply["model"] == "table"
    assert reply["emotion"]["polarity"] == "negative" and 0 <= reply["risk"] <= 1
    assert all(ANGRY[word["start"] : word["end"]] == word["text"] for word in reply["emotion"]["keywords"])
    assert "punctuation" in [edit["kind"] for edit in reply["edits"]]


def test_plain_has_no_emotion_layer(client):
    reply = client.post("/translate", data={"q": ANGRY, **ZH_EN, "plain": "true"}).json()
    assert reply["translatedText"] == "The service here is terrible."
    assert (reply["emotion"], reply["risk"], reply["edits"]) == (None, None, [])


@pytest.mark.parametrize("q", [["你好", "", "谢谢"], ["你好"], []])
def test_a_list_gets_lists(client, q):
    reply = client.post("/translate", json={"q": q, "target": "en", "alternatives": 2}).json()
    assert reply["translatedText"] == ["Hello", "", "Thanks"][: len(q)]
    assert reply["alternatives"] == [["Hi", "Hey"], [], []][: len(q)]
    assert len(reply) == 9 and {len(value) for value in reply.values()} == {len(q)}


def test_a_repeated_field_drops_no_text(client):
    reply = client.post("/translate", data={"q": ["你好", "谢谢"], **ZH_EN}).json()
    assert reply["translatedText"] == ["Hello", "Thanks"]


def test_auto_detects_each_text(client):
    reply = client.post(
        "/translate", json={"q": ["你好", "Thank you very much", "42"], "target": "en"}
    ).json()
    assert reply["translatedText"] == ["Hello", "Thank you very much", "42"]
    assert reply["detectedLanguage"][0] == {"confidence": 100, "language": "zh"}
    assert reply["flags"][1:] == [["already-in-target"], []]


def test_a_short_text_with_no_model_is_read_like_the_rest(client):
    q = ["Thank you very much", "Bonjour", "This is the best thing that you have made"]
    reply = client.post("/translate", json={"q": q, "source": "auto", "target": "de"}).json()
    assert [found["language"] for found in reply["detectedLanguage"]] == ["en"] * 3


@pytest.mark.parametrize("code", ["zh", "zt", "zh-Hans", "ZH-HANT", "zh_Hans", "zh-cn", "zh-TW"])
def test_every_spelling_of_chinese(client, code):
    assert client.post("/translate", json={"q": "謝謝", "source": code, "target": "en"}).json()[
        "translatedText"
    ] == ("Thanks")
    reply = client.post("/translate", json={"q": "Thank you very much", "source": "en", "target": code})
    assert reply.json()["translatedText"].startswith("這個" if code in ("zt", "ZH-HANT", "zh-TW") else "这个")


def test_html_keeps_its_markup(client):
    q = f'<p class="a">你好</p><script>"你好"</script><p>{ANGRY}</p><img alt="谢谢">'
    reply = client.post("/translate", json={"q": q, "target": "en", "format": "html"}).json()
    assert reply["translatedText"].startswith('<p class="a">Hello</p><script>"你好"</script><p>The service')
    assert reply["translatedText"].endswith('!</p><img alt="Thanks">')
    assert reply["edits"] and reply["risk"] is not None


@pytest.mark.parametrize("q", ["", "<br>"])
def test_html_without_words(client, q):
    assert client.post("/translate", json={"q": q, **ZH_EN, "format": "html"}).json()["translatedText"] == q


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        ({"json": ZH_EN}, "q is missing"),
        ({"json": {"q": "你好"}}, "target is missing"),
        ({"json": {"q": [["你好"]], **ZH_EN}}, "q is not valid"),
        ({"json": {"q": "你好", "source": "zh", "target": "fr"}}, "zh-en, en-de, en-zh, not zh-fr"),
        ({"json": {"q": "こんにちは", "target": "en"}}, "not ja-en"),
        ({"json": {"q": "你好", "source": "../models", "target": "en"}}, "not a language code"),
        ({"json": {"q": "你好", **ZH_EN, "format": "pdf"}}, "'text' or 'html'"),
        ({"json": {"q": "你好", **ZH_EN, "alternatives": -1}}, "alternatives is not valid"),
        ({"json": {"q": "你好", **ZH_EN, "alternatives": 11}}, "the limit is 10"),
        ({"json": {"q": ["好"] * 501, **ZH_EN}}, "the limit is 500"),
        ({"json": {"q": ["好" * 10_001] * 2, **ZH_EN}}, "the limit is 20,000"),
        ({"params": {"q": "a" * 20_001, **ZH_EN}}, "the limit is 20,000"),
        ({"json": ["你好"]}, "cannot be read"),
        ({"content": b'{"q": '}, "cannot be read"),
        ({"content": b'{"q": ' + b"[" * 100_000}, "cannot be read"),
        ({"content": b"q=%C4%E3%BA%C3&target=en"}, "in UTF-8"),
        ({"content": b'{"q": "\\ud83d", "target": "en"}'}, "surrogate|not valid"),
        ({"content": b"x", "headers": {"content-type": "multipart/form-data; boundary=b"}}, "cannot be read"),
    ],
)
def test_bad_input_names_its_cause(client, sent, cause):
    response = client.post("/translate", **sent)
    assert response.status_code == 400 and list(response.json()) == ["error"]
    assert any(words in response.json()["error"] for words in cause.split("|"))


def test_languages_list_both_sides(client):
    listed = {language["code"]: language for language in client.get("/languages").json()}
    assert listed["de"] == {"code": "de", "name": "German", "targets": []}
    assert listed["zh-Hant"]["targets"] == ["en"]
    assert listed["en"]["targets"] == ["de", "zh", "zh-Hans", "zh-Hant"]
    assert client.post("/languages").json() == list(listed.values())


def test_detect(client):
    (found,) = client.post("/detect", data={"q": "Das ist ein wunderschöner Tag."}).json()
    assert found["language"] == "de" and 50 < found["confidence"] <= 100
    assert client.post("/detect", json={"q": "123"}).json()[0]["confidence"] == 0


def test_links_and_mentions_do_not_lower_the_confidence(client):
    reply = client.post("/detect", json={"q": "@someone_else 好开心 https://example.com/photos"}).json()
    assert reply == [{"confidence": 100, "language": "zh"}]


def test_analyze_reads_each_text_in_its_language(client):
    reply = client.post("/analyze", json={"q": [ANGRY, "I love this, it is wonderful!", ""]}).json()
    assert [emotion["polarity"] for emotion in reply["emotion"]] == ["negative", "positive", "neutral"]
    assert "polarity_scores" in reply["emotion"][0]
    assert client.post("/analyze", json={"q": ["Terrible!", "I love this"]}).status_code == 200
    assert "no classifier" in client.post("/analyze", json={"q": "Hallo", "source": "de"}).json()["error"]


def test_check_ranks_a_flip_above_a_sound_translation(client):
    asked = {"q": [ANGRY] * 2, "translation": ["The service is terrible!", "The service is wonderful!"]}
    sound, flipped = client.post("/check", json=asked).json()["risk"]
    assert sound < flipped
    fixed = client.post("/check", json={"q": "我也是醉了", "translation": "I am also drunk.", "fix": True})
    assert "drunk" not in fixed.json()["translatedText"] and fixed.json()["edits"]
    assert client.post("/check", json={**asked, "translation": "one"}).status_code == 400
    assert client.post("/check", json={**asked, "source": "qqq"}).status_code == 400


def test_fixed_routes(client):
    assert client.get("/health").json() == {"status": "ok"}
    settings = client.get("/frontend/settings").json()
    assert settings["charLimit"] == 20_000 and settings["keyRequired"] is False
    assert ".srt" in settings["supportedFilesFormat"] and settings["language"]["target"]["code"] == "en"
    assert client.get("/nothing").status_code == 404 and "error" in client.put("/translate").json()


def test_the_description_covers_requests_and_replies(client):
    described = client.get("/openapi.json").json()
    assert {"/translate", "/translate_file", "/detect", "/analyze", "/check"} < set(described["paths"])
    body = described["paths"]["/translate"]["post"]["requestBody"]["content"]["application/json"]
    assert body["schema"]["required"] == ["q", "target"]
    assert {"translatedText", "risk"} < set(described["components"]["schemas"]["Translated"]["properties"])
