import pytest

from emotrans.eval import emotion_word_f1, evaluate


def scores(source, *outputs, reference=None, measure="emotion_preservation", **options):
    systems = {str(number): [text] for number, text in enumerate(outputs)}
    result = evaluate([source], systems, [[reference]] if reference else [], **options)
    return [system.metrics[measure].score for system in result.systems]


def test_emotion_word_f1_counts_stems_over_the_whole_corpus():
    outputs = ["I LOVED it, yes, I like it", "An awful, awful day", "A table"]
    references = ["I love it", "An awful day", "A wonderful table"]
    assert emotion_word_f1(outputs, [references]).score == pytest.approx(2 * 2 / (3 + 3))


def test_emotion_word_f1_takes_the_closest_reference_and_skips_blank_ones():
    assert emotion_word_f1(["so sad", "so happy"], [["so angry", ""], ["very sad", " "]]).score == 1


def test_emotion_word_f1_reads_chinese_in_either_script():
    assert emotion_word_f1(["我很難過", "我很开心"], [["真难过", "我很生气"]], "zh").score == 0.5


def test_a_faithful_system_beats_a_flat_one(evaluation):
    faithful, flat = (system.metrics for system in evaluation.systems)
    higher = "emotion_preservation", "polarity_agreement", "emotion_agreement", "intensity_shift"
    for name in (*higher, "keyword_recall", "emotion_word_f1", "emoji_kept", "marks_kept"):
        assert faithful[name].score > flat[name].score, name
    assert faithful["polarity_flips"].score == 0 < flat["polarity_flips"].score
    assert evaluation.comparisons[0].metrics["emotion_preservation"].p_value < 0.05


@pytest.mark.parametrize("with_references", [True, False])
def test_every_faithful_segment_beats_its_flat_one(posts, with_references):
    systems = {"faithful": posts.faithful, "flat": posts.flat}
    for segment in evaluate(posts.sources, systems, [posts.references] * with_references).segments:
        faithful, flat = (output.preservation.score for output in segment.outputs)
        assert 0 <= flat < faithful <= 1, segment.source


@pytest.mark.parametrize("with_reference", [True, False])
@pytest.mark.parametrize(
    ("source", "reference", "kept", "damaged"),
    [
        ("我不开心。", "I am not happy.", "I'm really not happy.", "I am happy."),
        ("这个酒店不干净。", "This hotel is not clean.", "The hotel isn't clean.", "This hotel is clean."),
        ("我恨死他了。", "I hate him so much.", "I really hate him.", "I mind him so much."),
        ("这顿饭太糟糕了。", "This meal was terrible.", "That dinner was awful.", "This meal was average."),
        ("I am not happy.", "我不开心。", "我不高兴。", "我开心。"),
    ],
)
def test_a_lost_negation_or_a_flat_word_costs_more_than_other_words(
    source, reference, kept, damaged, with_reference
):
    better, worse = scores(source, kept, damaged, reference=reference if with_reference else None)
    assert worse < better


def test_any_reference_scores_one(posts):
    result = evaluate(posts.sources, {"a": posts.references}, [posts.faithful, posts.references])
    assert result.systems[0].metrics["emotion_preservation"].score == 1


@pytest.mark.parametrize("with_references", [True, False])
def test_missing_and_untranslated_lines_score_low(posts, with_references):
    output = ["", "...", posts.sources[2], *posts.faithful[3:]]
    segments = evaluate(posts.sources, {"a": output}, [posts.references] * with_references).segments
    empty, dots, copied = (segment.outputs[0].preservation.score for segment in segments[:3])
    assert empty == dots == 0
    assert copied < 0.3


def test_emoji_marks_and_key_words_are_counted():
    source, outputs = "太开心了！！😊😊[泪]真失望……", ["So happy! ! 😊😊 So disappointed...", "So happy! 😊"]
    assert scores(source, *outputs, measure="emoji_kept") == [1, 0.5]
    assert scores(source, *outputs, measure="marks_kept") == [1, pytest.approx(1 / 3)]
    assert scores(source, *outputs, measure="keyword_recall") == [1, 0.5]


def test_gold_labels_decide_classes_and_agreement(evaluation):
    assert evaluation.classes == {
        "happiness": 2,
        "anger": 2,
        "sadness": 1,
        "fear": 1,
        "disgust": 1,
        "negative": 1,
    }
    for system in evaluation.systems:
        assert {label: sum(row.values()) for label, row in system.confusion.items()} == evaluation.classes
        parts = (
            size * system.by_emotion[label]["emotion_preservation"].score
            for label, size in evaluation.classes.items()
        )
        assert sum(parts) / 8 == pytest.approx(system.metrics["emotion_preservation"].score)
        assert "emotion_agreement" not in system.by_emotion["negative"]
    for label, agreement in ("Joy", 1), ("anger", 0):
        assert scores("今天", "I am so happy!", measure="polarity_agreement", labels=[label]) == [agreement]


def test_gold_polarities_alone_give_no_emotion_agreement():
    result = evaluate(
        ["我很开心。", "今天周一。"], {"a": ["I am happy.", "It is Monday."]}, labels=["POS", "neutral"]
    )
    assert "polarity_agreement" in result.systems[0].metrics
    assert "emotion_agreement" not in result.systems[0].metrics


def test_measures_with_nothing_to_count_are_left_out():
    result = evaluate(["我很开心。", ""], {"a": ["I am happy.", ""]})
    assert not {"bleu", "emotion_word_f1", "emoji_kept"} & result.systems[0].metrics.keys()
    assert any("Without references" in note for note in result.notes)


def test_a_language_without_a_classifier_gets_accuracy_and_a_note():
    german = ["Ich bin heute sehr glücklich und zufrieden!"]
    result = evaluate(["I am very happy and content today!"], {"a": german}, [german])
    assert list(result.systems[0].metrics) == ["marks_kept", "bleu", "chrf", "ter"]
    assert "No classifier reads de" in result.notes[0]
