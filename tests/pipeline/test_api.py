import asyncio
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import pytest

from emotrans import Analyzer, InputError, LanguageError, ModelError, Translator


def numbered(sentences):
    return [f"Line {''.join(filter(str.isdigit, sentence))}" for sentence in sentences]


def test_an_endless_stream_is_translated_lazily_and_in_order():
    numbers, done = count(), []
    results = Translator("zh", model=numbered, plain=True).translate_many(
        (f"第{n}行" for n in numbers), progress=done.append
    )
    assert [result.text for result in islice(results, 300)] == [f"Line {n}" for n in range(300)]
    assert next(numbers) < 2500
    assert done == sorted(done)
    assert done[-1] >= 300


def test_threads_share_a_translator():
    translator = Translator("zh", model=numbered)
    with ThreadPoolExecutor(8) as pool:
        results = pool.map(translator.translate, [f"第{n}行" for n in range(40)])
    assert [result.text for result in results] == [f"Line {n}" for n in range(40)]


def test_the_async_forms_give_the_same_results():
    translator = Translator(model=numbered, plain=True)

    async def both():
        return [
            await translator.translate_async("第1行"),
            *[r async for r in translator.translate_many_async(["第2行"])],
        ]

    assert [result.text for result in asyncio.run(both())] == ["Line 1", "Line 2"]


def test_a_result_has_the_documented_record(scripted):
    record = scripted({"我很难过。": "I am very sad."})[0].translate("我很难过。").to_dict()
    assert {"source", "text", "model", "emotion", "risk", "flags", "edits"} <= record.keys()
    assert record["emotion"]["polarity"] == "negative"
    assert 0 <= record["risk"] <= 1


def test_plain_has_no_analysis(scripted):
    result = scripted({"我很难过！": "I am very sad."}, plain=True)[0].translate("我很难过！！")
    assert (result.text, result.emotion, result.risk, result.edits) == ("I am very sad.", None, None, ())


def test_an_installed_entry_point_is_a_model(tmp_path, monkeypatch):
    (tmp_path / "acme_engine.py").write_text(
        "def make(source, target):\n    return lambda s: [source + ' ok'] * len(s)\n"
    )
    (tmp_path / "acme-1.dist-info").mkdir()
    (tmp_path / "acme-1.dist-info/METADATA").write_text("Name: acme\nVersion: 1\n")
    (tmp_path / "acme-1.dist-info/entry_points.txt").write_text(
        "[emotrans.backends]\nacme = acme_engine:make\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    assert Translator(model="acme", plain=True).translate("你好").text == "Zh ok"


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Translator(model=lambda s: []).translate("你好"), ModelError, "one string for each"),
        (lambda: Translator(model=numbered).translate("好" * 1_000_001), InputError, "limit is 1,000,000"),
        (lambda: Translator(model=numbered).translate("好\ud83d"), InputError, "surrogate"),
        (lambda: Translator(model=numbered).translate(None), InputError, "must be a str"),
        (lambda: list(Translator(model=numbered).translate_many("你好")), InputError, "put it in a list"),
        (lambda: Translator(model=numbered).translate("This is the end"), LanguageError, "already in en"),
        (lambda: Analyzer("de").analyze("Ich bin froh"), LanguageError, "no classifier for de"),
    ],
)
def test_bad_input_names_its_cause(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_importing_is_cheap_and_translating_is_silent_and_free_of_torch():
    program = (
        "import sys, emotrans; assert 'numpy' not in sys.modules;"
        "emotrans.Translator(model=lambda s: ['I worry.'] * len(s)).translate('我有点担心你。');"
        "assert not {'torch', 'transformers'} & set(sys.modules)"
    )
    finished = subprocess.run([sys.executable, "-c", program], capture_output=True, check=False)
    assert (finished.returncode, finished.stdout, finished.stderr) == (0, b"", b"")


def test_alternatives_are_sound_distinct_and_keep_protected_text(scripted):
    translator, _ = scripted({"我走了": ["I left", "我走了", "I am off", "I went"]}, plain=True)
    assert translator.alternatives("我走了😊", 5) == ["I am off 😊", "I went 😊"]


def test_alternatives_obey_the_glossary_and_the_profanity_setting(scripted, tmp_path):
    glossary = tmp_path / "terms.csv"
    glossary.write_text("奇葩,Oddball\n", "utf-8")
    outputs = ["The Oddball is bad", "The flower is bad", "The Oddball is fucking bad"]
    translator, _ = scripted({"奇葩太差了": outputs}, glossary=glossary, profanity="soften")
    [other] = translator.alternatives("奇葩太差了", 5)
    assert "Oddball" in other
    assert "fuck" not in other


def test_an_aspect_has_its_own_polarity():
    text = "房间很漂亮，但是菜非常难吃。"
    assert [Analyzer().analyze(text, aspect=aspect).polarity for aspect in ("房间", "菜")] == [
        "positive",
        "negative",
    ]


def test_a_blank_text_is_neutral_even_where_no_language_is_known():
    result = Translator(model=numbered).translate(" ")
    assert (result.text, result.emotion.label, result.risk) == (" ", "neutral", 0)
