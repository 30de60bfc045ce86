from dataclasses import replace

import pytest

from emotrans.eval import evaluate, html_report


@pytest.fixture
def show(page, tmp_path):
    """Open an evaluation's report. It may ask for nothing else, and may break no rule of its own policy."""
    path, requests, complaints = tmp_path / "report.html", [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))

    def open_report(evaluation):
        path.write_text(html_report(evaluation), "utf-8")
        page.goto(path.as_uri())
        return page

    yield open_report
    assert set(requests) == {path.as_uri()}
    assert not complaints


def sources(page):
    return page.locator("#list .source").all_text_contents()


def test_the_page_shows_scores_charts_and_the_judge(show, evaluation):
    page = show(evaluation)
    headline = [f"{system.metrics['emotion_preservation'].score:.3f}" for system in evaluation.systems]
    assert page.locator(".card strong").all_text_contents() == headline
    assert page.locator(".card .worse").count() == 1
    assert page.locator("#judge").text_content() == evaluation.judge.name
    assert sum(int(count or 0) for count in page.locator(".confusion tbody td").all_text_contents()) == 16
    assert page.locator(".intensity circle").count() == 16
    page.select_option("#measure", "bleu")
    assert page.locator("[data-measure]:visible").get_attribute("data-measure") == "bleu"


def test_segments_are_worst_first_searchable_and_highlighted(show, evaluation, posts):
    page = show(evaluation)
    scores = [
        [float(score) for score in item.locator(".score").all_text_contents()]
        for item in page.locator("#list li").all()
    ]
    assert list(map(min, scores)) == sorted(map(min, scores))
    page.select_option("#order", "file")
    assert sources(page) == posts.sources
    page.select_option("#emotion", "anger")
    assert sources(page) == [posts.sources[0], posts.sources[4]]
    page.fill("#search", "AIR KILLED")
    assert sources(page) == [posts.sources[4]]
    assert page.locator("#list .output mark").first.text_content() == "furious"
    assert "气死" in page.locator("#list .source mark.lost").text_content()
    page.fill("#search", "(.*")
    assert page.locator("#count").text_content() == "No segment matches"


def test_users_text_stays_text(show):
    markup = '</script><img src=x onerror="document.title=1"><!-- {{ 7 * 7 }} &amp; \u2028😡😡'
    source, output = f"{markup}这家店的服务太差了，我再也不来了", f"{markup} This is terrible"
    page = show(
        evaluate([source], {markup: [output], "b": ["It is bad"]}, [[output]], source="zh", target="en")
    )
    assert page.locator("img").count() == 0
    assert page.locator("#list .text").all_text_contents() == [source, output, output, "It is bad"]
    assert page.locator(".card .system").first.text_content() == markup
    assert page.locator("#list .output mark").first.text_content() == "terrible"


def test_twenty_thousand_segments_are_paged_and_all_searched(show, evaluation):
    many = [replace(evaluation.segments[index % 8], source=f"第{index}条") for index in range(20_000)]
    page = show(replace(evaluation, segments=many))
    assert page.locator("#count").text_content() == "1–50 of 20,000"
    assert page.locator("*").count() < 6000
    page.click("#next")
    assert page.locator("#count").text_content() == "51–100 of 20,000"
    page.fill("#search", "第19999条")
    assert sources(page) == ["第19999条"]


def test_the_page_follows_the_colour_scheme_and_fits_a_phone(show, evaluation):
    page = show(evaluation)
    page.set_viewport_size({"width": 380, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 380
    for scheme in "light", "dark":
        page.emulate_media(color_scheme=scheme)
        style = "name => parseInt(getComputedStyle(document.body)[name].slice(4))"
        contrast = page.evaluate(style, "backgroundColor") - page.evaluate(style, "color")
        assert contrast > 150 if scheme == "light" else contrast < -150


def test_the_page_works_without_a_judge(show):
    page = show(evaluate(["I am glad that you are here."], {"a": ["Schön, dass du hier bist."]}, target="de"))
    assert sources(page) == ["I am glad that you are here."]
    assert "No classifier reads de" in page.locator(".note").first.text_content()
