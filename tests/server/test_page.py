"""The page in headless Chromium."""

import pytest

expect = pytest.importorskip("playwright.sync_api").expect
ANGRY = "这家店的服务太差了！"


def translate(page, text):
    page.fill("#text", text)
    page.press("#text", "Control+Enter")
    expect(page.get_by_role("status")).to_have_text("Translated.", timeout=30_000)


def test_a_text_by_keyboard_alone(page, client):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(client.url)
    expect(page.locator("#text")).to_be_focused()
    page.keyboard.insert_text(ANGRY)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#ours .text")).to_contain_text("!", timeout=30_000)
    expect(page.locator("#plain .text")).to_have_text("The service here is terrible.")
    for card in ("#original", "#ours", "#plain"):
        expect(page.locator(f"{card} .label.negative")).to_be_visible()
    expect(page.locator("#plain .risk")).to_contain_text("%")
    expect(page.locator("#edits")).to_contain_text("the source ends in")
    expect(page.locator("#alternatives")).to_contain_text("The service here is")
    assert all(url.startswith(client.url) for url in requested)


def test_key_words_are_marked_after_emoji_and_text_stays_text(page, client):
    text = f"😡😡<img src=x onerror=alert(1)>{ANGRY}"
    page.goto(client.url)
    translate(page, text)
    keywords = client.post("/analyze", json={"q": text}).json()["emotion"]["keywords"]
    assert keywords
    assert "".join(page.locator("#original mark").all_inner_texts()) == "".join(k["text"] for k in keywords)
    expect(page.locator("#original .text")).to_have_text(text)
    expect(page.locator("main img")).to_have_count(0)


def test_a_dropped_file_can_be_downloaded(page, client):
    page.goto(client.url)
    expect(page.locator("#target")).to_have_value("en")
    transfer = page.evaluate_handle(
        "() => { const t = new DataTransfer(); t.items.add(new File(['你好\\n'], 'a.txt')); return t; }"
    )
    page.dispatch_event("#text", "drop", {"dataTransfer": transfer})
    expect(page.locator("#download")).to_be_focused()
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    assert (download.value.suggested_filename, download.value.path().read_text()) == ("a.en.txt", "Hello\n")


def test_a_table_can_be_tried_again_with_its_column(page, client):
    page.goto(client.url)
    expect(page.locator("#target")).to_have_value("en")
    table = f"one,two\n我今天很开心。,{ANGRY}\n".encode()
    page.set_input_files("#file", {"name": "t.csv", "mimeType": "text/csv", "buffer": table})
    expect(page.get_by_role("alert")).to_contain_text("which column")
    page.get_by_label("Column").fill("two")
    page.keyboard.press("Enter")
    expect(page.locator("#file-summary")).to_contain_text("1 text translated")


def test_a_key_and_a_language_with_no_classifier_on_a_phone(page, start):
    page.set_viewport_size({"width": 320, "height": 640})
    page.goto(start(api_key="secret").url)
    page.select_option("#source", "en")
    page.select_option("#target", "de")
    page.fill("#text", "Thank you very much")
    page.click("#translate")
    expect(page.get_by_role("alert")).to_contain_text("API key")
    expect(page.locator("#key")).to_be_focused()
    page.keyboard.type("secret")
    translate(page, "Thank you very much\n" + "w" * 200)
    expect(page.locator("#ours")).to_contain_text("Vielen Dank")
    expect(page.locator("#ours .feeling")).to_contain_text("No emotion reading")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
