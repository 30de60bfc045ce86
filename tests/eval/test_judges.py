import pytest
import torch
from transformers import BertConfig, BertForSequenceClassification, BertModel, BertTokenizer, pipeline

from emotrans import InputError, LanguageError, ModelError
from emotrans.eval import HuggingFaceJudge, evaluate


@pytest.fixture
def tiny_bert(tmp_path, posts):
    """Return a function that saves a seeded English model with a window of 16 tokens."""

    def save(labels, kind=BertForSequenceClassification):
        text = " ".join(posts.references + posts.faithful + posts.flat).lower()
        words = sorted(set("".join(c if c.isalpha() else f" {c} " for c in text).split()))
        vocab = {
            word: index for index, word in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words])
        }
        BertTokenizer(vocab=vocab, model_max_length=16).save_pretrained(tmp_path)
        torch.manual_seed(0)
        config = BertConfig(
            vocab_size=len(vocab), hidden_size=8, num_hidden_layers=1, num_attention_heads=2,
            intermediate_size=8, max_position_embeddings=16, initializer_range=0.7,
            id2label=dict(enumerate(labels)),
        )  # fmt: skip
        kind(config).save_pretrained(tmp_path)
        return str(tmp_path)

    return save


def test_a_hugging_face_judge_gives_the_scores_of_transformers(tiny_bert, posts):
    folder = tiny_bert(["Joy", "anger", "neutral"])
    expected = pipeline("text-classification", folder, top_k=None)(posts.flat)
    for emotion, theirs in zip(HuggingFaceJudge(folder).tag(posts.flat), expected, strict=True):
        scores = {one["label"].replace("Joy", "happiness"): one["score"] for one in theirs}
        assert emotion.scores == pytest.approx(scores, abs=1e-4)
        assert emotion.valence == pytest.approx(scores["happiness"] - scores["anger"], abs=1e-4)


def test_the_end_of_a_long_text_is_read(tiny_bert):
    start = "the shop " * 14
    one, other = HuggingFaceJudge(tiny_bert(["NEG", "POS"])).tag(
        [start + "i love you", start + "i hate this"]
    )
    assert one.valence != pytest.approx(other.valence, abs=1e-4)


def test_a_judge_of_polarity_is_named_and_asked_only_what_it_can_tell(tiny_bert, posts):
    folder = tiny_bert(["1 star", "2 stars", "4 stars", "5 stars"])
    labels = ["neutral", *posts.labels[1:]]
    result = evaluate(posts.sources, {"a": posts.references}, [posts.references], labels=labels, judge=folder)
    [system] = result.systems
    assert result.to_dict()["judge"] == {"name": folder, "chooses_translations": False}
    assert not {"emotion_agreement", "intensity_shift"} & system.metrics.keys()
    assert "polarity_agreement" in system.by_emotion["anger"].keys() - system.by_emotion["neutral"].keys()
    assert system.metrics["emotion_preservation"].score == 1


def test_labels_without_meaning_must_be_named(tiny_bert):
    folder = tiny_bert(["LABEL_0", "LABEL_1"])
    with pytest.raises(ModelError, match="--judge-labels"):
        HuggingFaceJudge(folder)
    with pytest.raises(InputError, match="has 2 labels and 3 were named"):
        HuggingFaceJudge(folder, ["negative", "neutral", "positive"])
    assert HuggingFaceJudge(folder, ["pos", " neg"]).labels == ["positive", "negative"]


def test_a_model_without_a_trained_head_is_refused(tiny_bert):
    with pytest.raises(ModelError, match="no trained classification head"):
        HuggingFaceJudge(tiny_bert(["negative", "positive"], BertModel))


def test_a_judge_of_another_language_is_refused(tiny_bert, classifier_copy, posts):
    for judge, message in (tiny_bert(["neg", "pos"]), "does not know"), (classifier_copy("en"), "reads en"):
        with pytest.raises(LanguageError, match=message):
            evaluate(posts.references, {"a": posts.sources}, judge=judge)


def test_a_folder_without_a_model_is_refused(tmp_path, posts):
    with pytest.raises(ModelError, match="name a classifier's folder"):
        evaluate(posts.sources, {"a": posts.flat}, judge=tmp_path)


def test_the_report_says_when_the_judge_also_chooses_translations(evaluation, classifier_copy, posts):
    renamed, another = classifier_copy("en", name="mine"), classifier_copy("zh", language="en")
    results = [evaluate(posts.sources, {"a": posts.flat}, judge=judge) for judge in (renamed, another)]
    warned = ["also chooses" in " ".join(result.notes) for result in (evaluation, *results)]
    assert warned == [True, True, False]
