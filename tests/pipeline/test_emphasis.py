"""The emotion layer on a scripted engine, so that each mechanism is seen alone."""

import pytest

from emotrans import InputError, Profile


def kinds(result):
    return [edit.kind for edit in result.edits]


def test_slang_that_the_draft_misreads_is_put_in_plain_words(scripted):
    translator, _ = scripted({"我真是无语了": "I'm speechless", "我也是醉了": "I'm also drunk"})
    result = translator.translate("我也是醉了")
    assert (result.text, kinds(result)) == ("I'm speechless", ["paraphrase"])


def test_slang_that_the_model_knows_is_not_rewritten(scripted):
    translator, engine = scripted({"我也是醉了": "I'm speechless"})
    assert (translator.translate("我也是醉了").edits, engine.asked) == ((), ["我也是醉了"])


@pytest.mark.parametrize(
    ("source", "output"),
    [
        ("他喝了三瓶酒就醉了", "He got drunk after three bottles"),
        ("宝宝三个月了", "The baby is three months old"),
        ("尼玛扎西来自西藏", "Nima Tashi comes from Tibet"),
    ],
)
def test_a_literal_sense_is_left_alone(scripted, source, output):
    result = scripted({source: output})[0].translate(source)
    assert (result.text, result.edits) == (output, ())


def test_a_candidate_that_keeps_the_key_word_wins(scripted):
    result = scripted({"我很失望。": ["I am very busy.", "I am very disappointed."]})[0].translate(
        "我很失望。"
    )
    assert (result.text, kinds(result)) == ("I am very disappointed.", ["selection"])


def test_a_key_word_that_no_candidate_has_is_forced(scripted):
    answers = {"这个房间让人失望。": "This room is a room.", "这个房间让人X1。": "This room leaves one X1."}
    result = scripted(answers)[0].translate("这个房间让人失望。")
    assert (result.text, kinds(result)) == ("This room leaves one disappointed.", ["rendering"])


@pytest.mark.parametrize("taught", [True, False])
def test_only_a_model_taught_inline_renderings_is_given_them(scripted, taught):
    translator, engine = scripted(
        {"我很失望。": "I am very busy."}, profile=Profile(inline_renderings=taught)
    )
    translator.translate("我很失望。")
    assert any("disappointed" in sentence for sentence in engine.asked) is taught


def test_a_fluent_hallucination_with_the_key_word_loses(scripted):
    candidates = ["I'm let down by this hotel's room.", "Her mother was disappointed in Paris, sadly."]
    assert (
        scripted({"我对这家酒店的房间很失望。": candidates})[0].translate("我对这家酒店的房间很失望。").text
        == candidates[0]
    )


def test_a_candidate_that_drops_the_negation_loses(scripted):
    source = "我不喜欢这家店。"
    assert (
        "don't"
        in scripted({source: ["I visit this shop.", "I like this shop.", "I don't like this shop."]})[0]
        .translate(source)
        .text
    )


def test_a_sound_draft_is_decoded_once(scripted):
    translator, engine = scripted(
        {"我很失望。": "I am very disappointed.", "会议在四楼。": "The meeting is on the fourth floor."}
    )
    assert [result.edits for result in translator.translate_many(["我很失望。", "会议在四楼。"])] == [(), ()]
    assert len(engine.asked) == 2


def test_sarcasm_gains_no_praise(scripted):
    source, output = "等了两个小时，服务可真“好”啊", 'Waited two hours, the service is "good"'
    assert scripted({source: output})[0].translate(source).text == output


def test_no_profanity_appears_without_one_in_the_source(scripted):
    result = scripted({"我的电脑坏了。": "My fucking computer is broken."})[0].translate("我的电脑坏了。")
    assert (result.text, kinds(result)) == ("My freaking computer is broken.", ["profanity"])


@pytest.mark.parametrize(
    ("profanity", "expected"), [("keep", "It's fucking cold."), ("soften", "It's freaking cold.")]
)
def test_the_register_of_profanity_is_the_users_choice(scripted, profanity, expected):
    translator, _ = scripted({"真他妈的冷。": "It's fucking cold."}, profanity=profanity)
    assert translator.translate("真他妈的冷。").text == expected


def test_a_pair_without_a_lexicon_uses_the_models_own_glosses(scripted):
    answers = {
        "I hate this film.": ["Ich sehe diesen Film.", "Ich hasse diesen Film."],
        "hate": "hassen",
        "i hate": "ich hasse",
    }
    translator, _ = scripted(answers, "en", "de", score=-0.5)
    assert translator.translate("I hate this film.").text == "Ich hasse diesen Film."


@pytest.mark.parametrize("plain", [True, False])
def test_a_glossary_wins_over_the_model_and_the_lexicon(scripted, tmp_path, plain):
    glossary = tmp_path / "terms.csv"
    glossary.write_text("My terms\n\nNote;Target;Source\n;Oddball;奇葩\nbrand;;小米\n", "gb18030")
    answers = {"X1出了奇葩。": "X1 released a weird one.", "X1出了X2。": "X1 released the X2."}
    result = scripted(answers, glossary=glossary, plain=plain)[0].translate("小米出了奇葩。")
    assert result.text == "小米 released the Oddball."


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("苹果,Apple\n苹果,apple\n", "two renderings"),
        ("苹果,Apple\n,Pear\n", "has no term"),
        ("source,target\n", "no terms"),
    ],
)
def test_an_ambiguous_glossary_is_refused(scripted, tmp_path, content, message):
    (tmp_path / "terms.csv").write_text(content, "utf-8")
    with pytest.raises(InputError, match=message):
        scripted({}, glossary=tmp_path / "terms.csv")


def test_a_forced_rendering_gets_one_article(scripted):
    answers = {"这个外卖太坑了": "This takeout is too deep", "这个外卖X1": "This takeout is the X1"}
    assert scripted(answers)[0].translate("这个外卖太坑了").text == "This takeout is a rip-off"


@pytest.mark.parametrize(("given", "expected"), [("an", "a disappointed"), ("the", "the disappointed")])
def test_an_article_suits_the_rendering_that_is_forced_in_after_it(scripted, given, expected):
    answers = {"他是失望的客人": "He is a guest", "他是X1的客人": f"He is {given} X1 guest"}
    assert scripted(answers)[0].translate("他是失望的客人").text == f"He is {expected} guest"


@pytest.mark.parametrize(
    ("rendering", "expected"),
    [
        ("the Oddball", "the Oddball"),
        ("Oddball", "an Oddball"),
        ("Unicorn", "a Unicorn"),
        ("Hour", "an Hour"),
    ],
)
def test_a_forced_glossary_term_gets_one_fitting_article(scripted, tmp_path, rendering, expected):
    (tmp_path / "terms.csv").write_text(f"新品,{rendering}\n", "utf-8")
    answers = {"这是新品。": "This is new.", "这是X1。": "This is a X1."}
    translator, _ = scripted(answers, glossary=tmp_path / "terms.csv", plain=True)
    assert translator.translate("这是新品。").text == f"This is {expected}."


def test_a_sure_draft_with_a_literal_reading_is_decoded_again(scripted):
    answers = {"我也是醉了": "Speechless, I'm also drunk", "我真是无语了": "I'm speechless"}
    assert scripted(answers)[0].translate("我也是醉了").text == "I'm speechless"
