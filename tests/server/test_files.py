import io
import tempfile
import zipfile

import pytest

SUBTITLES = "1\n00:00:01,000 --> 00:00:02,000\n你好\n\n2\n00:00:03,000 --> 00:00:04,000\n谢谢\n"


def upload(client, name, content, **fields):
    return client.post("/translate_file", files={"file": (name, content)}, data={"target": "en", **fields})


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030", "utf-16"])
def test_a_file_comes_back_and_leaves_nothing_on_disk(client, encoding, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    reply = upload(client, "../片子.SRT", SUBTITLES.encode(encoding)).json()
    assert reply["texts"] == 2 and reply["translatedFileUrl"].startswith(client.url)
    file = client.get(reply["translatedFileUrl"])
    assert file.content.decode("utf-8-sig") == SUBTITLES.replace("你好", "Hello").replace("谢谢", "Thanks")
    assert file.headers["content-disposition"] == "attachment; filename*=UTF-8''%E7%89%87%E5%AD%90.en.SRT"
    assert not list(tmp_path.glob("emotrans*"))


def test_a_translated_page_is_not_served_as_one(client):
    file = client.get(upload(client, "a.html", "<p>你好</p>".encode()).json()["translatedFileUrl"])
    assert (file.text, file.headers["content-type"]) == ("<p>Hello</p>", "application/octet-stream")


@pytest.mark.parametrize("content", [b"", b"12\n\n"])
def test_a_file_without_words_is_unchanged(client, content):
    assert client.get(upload(client, "a.txt", content).json()["translatedFileUrl"]).content == content


def test_a_table_asks_for_its_column_by_the_parameter(client):
    table = "one,two\n我今天很开心。,这家店的服务太差了！\n".encode()
    error = upload(client, "t.csv", table).json()["error"]
    assert error.startswith("t.csv: ") and "`column`" in error
    assert (
        "very happy"
        in client.get(upload(client, "t.csv", table, column="one").json()["translatedFileUrl"]).text
    )


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", b"%PDF", "a.pdf: this format is not supported"),
        ("a.docx", b"not a zip", "a.docx: "),
        ("a.txt", "こんにちは".encode(), "not ja-en"),
    ],
)
def test_a_bad_file_names_its_cause(client, name, content, cause):
    response = upload(client, name, content)
    assert response.status_code == 400 and cause in response.json()["error"]


def test_a_path_is_no_upload(client):
    response = client.post("/translate_file", json={"file": __file__, "target": "en"})
    assert "must be an upload" in response.json()["error"]


def test_large_files_are_refused_before_any_work(start):
    client = start(limits={"file_bytes": 2000, "file_characters": 100, "unzipped_bytes": 5000})
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", " " * 6000)
    files = [("a.txt", b"a" * 20_000), ("a.txt", "你好\n".encode() * 40), ("a.docx", packed.getvalue())]
    assert [upload(client, *file).status_code for file in files] == [413] * 3
    assert not client.engine.calls


def test_files_expire_and_make_room(start, until):
    client = start(limits={"download_bytes": 1, "download_seconds": 0})
    url = upload(client, "a.txt", "你好".encode()).json()["translatedFileUrl"]
    until(lambda: client.get(url).status_code == 404)
    assert upload(client, "a.txt", "你好".encode()).status_code == 200


def test_a_full_store_refuses_and_loses_nothing(start):
    client = start(limits={"download_bytes": 1})
    url = upload(client, "a.txt", "你好".encode()).json()["translatedFileUrl"]
    assert upload(client, "a.txt", "你好".encode()).status_code == 429
    assert client.get(url).text == "Hello"
