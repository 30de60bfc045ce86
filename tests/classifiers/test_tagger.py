import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from emotrans.classifiers.polarities import polarity_of
from emotrans.classifiers.tagger import SHIPPED, load_tagger
from emotrans.errors import ModelError
from emotrans.results import LABELS

TEXTS = {
    "zh": [
        "這家店的服務太差了！",
        "",
        "@小明 今天好开心😊 https://t.cn/x",
        "会议在三点。" * 9,
        "\ud83d好\x00",
        "居然是他？！",
    ],
    "en": [
        "  I HATE this!!",
        " \n",
        "@bob so happy 😊 https://t.co/x",
        "It is at three. " * 9,
        "\ud83d\x00",
        "Wow?!",
    ],
}


@pytest.mark.parametrize("language", TEXTS)
def test_results_are_whole_and_consistent(language):
    for text, emotion in zip(TEXTS[language], load_tagger(language).tag(TEXTS[language]), strict=True):
        assert tuple(emotion.scores) == LABELS
        assert sum(emotion.scores.values()) == pytest.approx(1, abs=1e-3)
        assert sum(emotion.polarity_scores.values()) == pytest.approx(1, abs=1e-3)
        assert emotion.scores[emotion.label] == max(emotion.scores.values())
        assert polarity_of(emotion.label) in (emotion.polarity, None)
        assert 0 <= emotion.intensity <= 1
        assert all(
            text[word.start : word.end] == word.text and 0 < word.weight <= 1 for word in emotion.keywords
        )


@pytest.mark.parametrize("language", TEXTS)
def test_batch_mates_and_threads_change_nothing(language):
    tagger = load_tagger(language)
    with ThreadPoolExecutor(4) as pool:
        alone = list(pool.map(lambda text: tagger.tag([text])[0], TEXTS[language]))
    for one, other in zip(alone, tagger.tag(TEXTS[language]), strict=True):
        assert one.scores == pytest.approx(other.scores, abs=2e-4)
        assert [word.text for word in one.keywords] == [word.text for word in other.keywords]


def test_traditional_is_tagged_as_simplified_with_its_own_key_words():
    simplified, traditional = load_tagger("zh").tag(["这部电影真让人难过", "這部電影真讓人難過"])
    assert traditional.scores == pytest.approx(simplified.scores, abs=2e-4)
    assert any("難過" in word.text for word in traditional.keywords)


@pytest.mark.parametrize("text", ["", " ", "@someone https://example.com/hate"])
def test_no_words_are_neutral(text):
    [emotion] = load_tagger("en").tag([text])
    assert (emotion.label, emotion.polarity, emotion.intensity, emotion.keywords) == (
        "neutral",
        "neutral",
        0,
        (),
    )


def test_the_end_of_a_long_text_is_read():
    text = "我真的很伤心。" * 400 + "太绝望了"
    assert load_tagger("zh").tag([text])[0].keywords[-1].start > len(text) - 5


def test_key_words_can_be_skipped():
    full, quick = (load_tagger("en").tag(["I hate it"], keywords=flag)[0] for flag in (True, False))
    assert full.keywords and not quick.keywords and full.scores == quick.scores


def test_other_languages_have_no_tagger_and_a_wrong_folder_is_named(tmp_path):
    assert load_tagger("de") is None
    with pytest.raises(ModelError, match=r"has no classifier\.json"):
        load_tagger("zh", tmp_path)


def test_tagging_is_silent_and_imports_no_training_code():
    program = (
        "import sys; from emotrans.classifiers.aspects import load_aspect_tagger as load;"
        "load('zh').tag(['菜好'], '菜');"
        "assert not {'torch', 'gensim', 'sklearn', 'jieba', 'nltk'} & sys.modules.keys()"
    )
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, check=False)
    assert (result.returncode, result.stdout, result.stderr) == (0, b"", b"")


def test_the_shipped_models_fit_their_budget():
    assert sum(path.stat().st_size for path in SHIPPED.rglob("*.*")) <= 25_000_000
