"""What the shipped models must get right. None of these sentences is in their training data."""

import pytest

from emotrans.classifiers.aspects import find_phrase, load_aspect_tagger
from emotrans.classifiers.tagger import load_tagger
from emotrans.errors import InputError

POLARITY_PAIRS = {
    "negation": [
        ("zh", "客人对结果很满意。", "客人对结果不满意。"),
        ("zh", "这顿晚饭很好吃", "这顿晚饭一点都不好吃"),
        ("en", "My sister is pleased with the result.", "My sister isn't pleased with the result."),
        ("en", "The concert was good.", "The concert was not good."),
    ],
    "double negation": [
        ("zh", "我不是不喜欢这份礼物", "我不喜欢这份礼物"),
        ("en", "I can't say I don't like the gift.", "I don't like the gift."),
    ],
    "but": [
        ("zh", "位置有点差，但是菜非常好吃。", "菜很好吃，但是服务员态度很差。"),
        (
            "en",
            "The start was dull, but the ending was wonderful.",
            "The start was fine, but the ending was awful.",
        ),
    ],
    "emoji": [
        ("zh", "明天要回家了😊", "明天要回家了😭"),
        ("zh", "外面下雨了[哈哈]", "外面下雨了[泪]"),
        ("en", "Going home tomorrow 😊", "Going home tomorrow [泪]"),
    ],
    "one word, two polarities": [
        ("zh", "售后的响应时间很短", "这台电脑的续航很短"),
        ("en", "The support desk's response time is short.", "This laptop's battery life is short."),
    ],
}


def tag(language, *texts):
    return load_tagger(language).tag(texts)


@pytest.mark.parametrize(
    ("language", "positive", "negative"),
    [pytest.param(*pair, id=f"{kind} {pair[0]}") for kind, pairs in POLARITY_PAIRS.items() for pair in pairs],
)
def test_polarity(language, positive, negative):
    assert [emotion.polarity for emotion in tag(language, positive, negative)] == ["positive", "negative"]


@pytest.mark.parametrize(
    ("language", "frame", "weak", "strong"),
    [
        ("zh", "听到这个消息我{}难过。", "有点", "非常"),
        ("en", "The news made me {} sad.", "a little", "extremely"),
    ],
)
def test_degree_words_set_the_intensity(language, frame, weak, strong):
    mild, intense = tag(language, frame.format(weak), frame.format(strong))
    assert mild.label == intense.label == "sadness"
    assert intense.intensity > mild.intensity + 0.1


@pytest.mark.parametrize("language", ["zh", "en"])
def test_the_tears_code_is_sadness(language):
    [emotion] = tag(language, "[泪]")
    assert (emotion.label, [word.text for word in emotion.keywords]) == ("sadness", ["[泪]"])


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("zh", "会议定在周三下午三点。"),
        ("zh", "她把文件放在第二个抽屉里。"),
        ("zh", "点击这里保存文件"),
        ("en", "The meeting is on Wednesday at three."),
        ("en", "She put the file in the second drawer."),
        ("en", "Click here to save the file"),
    ],
)
def test_plain_text_is_neutral_and_has_no_key_words(language, text):
    [emotion] = tag(language, text)
    assert (emotion.label, emotion.polarity, emotion.keywords) == ("neutral", "neutral", ())
    assert emotion.intensity < 0.25


@pytest.mark.parametrize(
    ("language", "text", "word"),
    [("zh", "这家店的服务太差了！", "差"), ("en", "The waiter at this place is terrible!", "terrible")],
)
def test_the_key_word_is_the_feeling_and_not_its_subject(language, text, word):
    [keyword] = tag(language, text)[0].keywords
    assert word in keyword.text and keyword.start >= text.index(word) - 3


@pytest.mark.parametrize(
    ("language", "text", "praised", "faulted"),
    [
        ("zh", "这里的环境很好，但是牛肉很难吃。", "环境", "牛肉"),
        ("zh", "電池太差了，不過螢幕很漂亮", "螢幕", "电池"),
        ("en", "The room was lovely, but the food was awful.", "room", "Food"),
        ("en", "Terrible keyboard but a great screen", "screen", "keyboard"),
    ],
)
def test_one_sentence_praises_one_aspect_and_faults_another(language, text, praised, faulted):
    emotions = [load_aspect_tagger(language).tag([text], aspect)[0] for aspect in (praised, faulted, "wifi")]
    assert [emotion.polarity for emotion in emotions] == ["positive", "negative", "neutral"]
    assert all(text[word.start : word.end] == word.text for emotion in emotions for word in emotion.keywords)


def test_a_phrase_matches_whole_words():
    assert find_phrase("The price of Rice, rices, 好rice吃", "rice") == [(13, 17), (19, 24), (27, 31)]
    with pytest.raises(InputError, match="empty"):
        find_phrase("text", " ")


@pytest.mark.parametrize("text", ["我也是醉了", "没想到他居然来了"])
def test_a_particle_is_no_key_word_by_itself(text):
    found = [word.text for word in tag("zh", text)[0].keywords]
    assert found and "了" not in found
