"""Lessons, key-word weights and the mixture of corpora."""

from collections import Counter
from random import Random

from emotrans.emphasis.lexicon import Entry, Lexicon, built_in
from emotrans.text.segments import stand_ins
from emotrans.translators.checkpoint import read_checkpoint
from emotrans.translators.tokenizer import Tokenizer
from emotrans.translators.training.anchors import as_lexicon, find_anchors
from emotrans.translators.training.encoding import Encoder
from emotrans.translators.training.mixture import Corpus, Mixture
from emotrans.translators.training.pairs import Pair
from emotrans.translators.training.teaching import Teacher

PAIR = Pair("老师对Tom很生气，因为他丢了3本书。", "The teacher is angry with Tom, because he lost 3 books.")
OTHER = Pair("下雨了。", "It is raining.")
DICTIONARY = as_lexicon([Pair("老师", "teacher"), Pair("书", "book")])


def variations(*, renderings, shields):
    teacher = Teacher(("zh", "en"), Lexicon([Entry(("生气",), ("angry",))]), DICTIONARY, renderings, shields)
    chance = Random(0)
    return {teacher.vary(PAIR, OTHER, chance) for _ in range(4000)}


def test_an_anchor_is_a_whole_word_that_occurs_once():
    assert [anchor.rendering for anchor in find_anchors(PAIR, DICTIONARY)] == ["teacher"]
    assert not list(find_anchors(Pair("老师好", "Teacher to teacher"), DICTIONARY))


def test_renderings_are_written_as_the_pipeline_writes_them():
    varied = variations(renderings=True, shields=False)
    assert Pair("老师对Tom很 angry ，因为他丢了3本书。", PAIR.target) in varied
    assert not any(stand_ins(pair.source) for pair in varied)


def test_both_sides_get_the_same_stand_ins():
    varied = variations(renderings=False, shields=True)
    assert all(stand_ins(source) == stand_ins(target) for source, target in varied)
    assert {number for pair in varied for number in stand_ins(pair.source)} == set(range(1, 10))
    assert Pair("老师对X1很生气，因为他丢了3本书。", PAIR.target.replace("Tom", "X1")) in varied
    assert not any("angry" in pair.source for pair in varied)


def test_punctuation_is_loosened_in_the_source_alone():
    assert Pair("老师对Tom很生气因为他丢了3本书", PAIR.target) in variations(renderings=False, shields=False)


def test_only_the_translation_of_a_key_word_weighs_more(toy_model):
    checkpoint = read_checkpoint(toy_model, "toy")
    encoder = Encoder(checkpoint, ("zh", "en"), built_in("zh", "en"), 3.0)
    pair = Pair("猫很生气。", "The cat is very angry, not happy.")
    weights = encoder.encode(pair, encoder.key_stems(pair.source)).weights
    pieces = [*Tokenizer(checkpoint).target_pieces(pair.target), "</s>"]
    assert "".join(piece for piece, weight in zip(pieces, weights, strict=True) if weight == 3) == "▁angry"


def test_the_mixture_follows_its_weights_without_repeating_early():
    general, own = ([Pair(name, str(n)) for n in range(100)] for name in ("general", "own"))
    mixture = Mixture([Corpus(general), Corpus(own, (1, 3))], seed=0)
    early, cursors = mixture.draw(200, 0, [0, 0])
    late, _ = mixture.draw(400, 1, cursors)
    assert sorted(early) == sorted(general + own)
    assert Counter(pair.source for pair in late) == {"general": 100, "own": 300}
