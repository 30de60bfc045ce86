from dataclasses import replace

import numpy as np
import pytest
import torch

from emotrans.classifiers.card import Card
from emotrans.classifiers.networks.at_bilstm import tf_idf_weights
from emotrans.classifiers.networks.config import ARCHITECTURES
from emotrans.classifiers.networks.on_lstm import OrderedLSTM, master_gates
from emotrans.classifiers.networks.parts import BiLSTM
from emotrans.classifiers.networks.tb_lstm import TopicAttention
from emotrans.classifiers.runtime import Runtime
from emotrans.classifiers.training.export import export
from emotrans.classifiers.training.losses import class_weights, label_loss

TEXTS = [
    "good",
    "the food was very good and we came here . but the room was very very bad , and bad .",
    "服务很好 unheard",
]


def differ(first, second):
    return not torch.allclose(first, second, atol=1e-5)


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_padding_and_batch_mates_change_nothing(bench, architecture):
    network = bench.network(architecture)
    torch.nn.init.normal_(network.ngrams.table.weight[1:])
    alone = torch.cat([bench.logits(network, [text]) for text in TEXTS])
    assert torch.allclose(bench.logits(network, TEXTS), alone, atol=1e-5)


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_the_export_equals_the_torch_module_at_other_shapes(bench, architecture, tmp_path):
    network = bench.network(architecture)
    torch.nn.init.normal_(network.ngrams.table.weight[1:], std=0.3)
    card = Card("tiny", "en", dict.fromkeys("abc"), False, architecture == "tb-lstm", True, True, 0.5, {})
    export(network, bench.vocabulary, card, tmp_path)
    runtime = Runtime(tmp_path)
    for texts in (TEXTS[:2], TEXTS[2:]):
        readings = runtime.read([runtime.encode(text, (4, 8)) for text in texts])
        expected = bench.logits(network, texts, (4, 8))
        assert np.allclose([r.scores for [r] in readings], expected[:, :-1].softmax(-1), atol=3e-3)
        assert np.allclose([r.intensity for [r] in readings], expected[:, -1].sigmoid(), atol=3e-3)


def test_the_bi_lstm_equals_torchs_packed_one():
    ours, packed = BiLSTM(4, 6), torch.nn.LSTM(4, 6, bidirectional=True, batch_first=True)
    backwards = {f"{name}_reverse": value for name, value in ours.backwards.state_dict().items()}
    packed.load_state_dict(ours.forwards.state_dict() | backwards)
    inputs, mask = torch.randn(2, 5, 4), torch.arange(5) < torch.tensor([[5], [2]])
    states = packed(torch.nn.utils.rnn.pack_padded_sequence(inputs, [5, 2], batch_first=True))[0]
    expected = torch.nn.utils.rnn.pad_packed_sequence(states, batch_first=True)[0]
    assert torch.allclose(ours(inputs, mask)[mask], expected[mask], atol=1e-6)


def test_a_word_takes_the_topic_that_its_state_points_at():
    torch.manual_seed(0)
    attention = TopicAttention(torch.eye(3), 64)
    topics = attention.embed(torch.eye(3)).tanh()
    combined = attention(100 * topics.unsqueeze(0))[0]
    assert torch.allclose(combined, torch.cat([100 * topics, topics], -1), atol=1e-4)


def test_tb_lstm_reads_lda_unless_topics_are_off(bench):
    other = replace(bench.priors(), topic_words=torch.eye(4, 10))
    for topics in (4, 0):
        networks = [bench.network("tb-lstm", priors, topics=topics) for priors in (None, other)]
        assert differ(*(bench.logits(network, TEXTS) for network in networks)) == bool(topics)


def test_tb_lstm_pools_sentences_whatever_their_order(bench):
    first, second = "we came here on monday . ", "the food was very very good . "
    for architecture, order_matters in (("tb-lstm", False), ("att-bi-lstm", True)):
        logits = bench.logits(bench.network(architecture), [first + second, second + first])
        assert differ(*logits) == order_matters


def test_master_gates_are_ordered():
    keep, write = master_gates(torch.randn(5, 8), torch.randn(5, 8))
    assert (keep.diff() > 0).all() and (write.diff() < 0).all()
    assert torch.allclose(keep[:, -1], torch.ones(5)) and write[:, -1].abs().max() < 1e-6


def test_high_ordered_neurons_remember_longer():
    torch.manual_seed(0)
    layer, inputs = OrderedLSTM(4, 64), torch.randn(50, 6, 4)
    layer.recurrent.data.zero_()
    changed = torch.cat([-inputs[:, :1], inputs[:, 1:]], 1)
    trace = (layer(inputs)[0] - layer(changed)[0])[:, -1].abs().reshape(50, 8, 8).mean((0, 2))
    assert trace[6] > 10 * trace[1]


@pytest.mark.parametrize(
    ("switches", "names_matter", "words_matter"),
    [({}, True, True), ({"label_expansion": False}, True, False), ({"label_semantics": False}, False, False)],
)
def test_label_semantics_and_expansion_are_switchable(bench, switches, names_matter, words_matter):
    priors = bench.priors()

    def logits(**changes):
        return bench.logits(bench.network("on-lstm-ls", replace(priors, **changes), **switches), TEXTS)

    assert differ(logits(), logits(label_names=-priors.label_names)) == names_matter
    assert differ(logits(), logits(label_words=-priors.label_words)) == words_matter


@pytest.mark.parametrize("switch", ["ordered", "attention"])
def test_ordered_neurons_and_attention_are_switchable(bench, switch):
    on, off = (bench.network("on-lstm-ls", **{switch: value}) for value in (True, False))
    assert on.encoder.state_dict().keys() != off.encoder.state_dict().keys()
    assert bench.logits(off, TEXTS).isfinite().all()


def test_the_weighted_loss_makes_classes_count_equally():
    labels = torch.eye(2, dtype=torch.bool)[[0, 0, 0, 1]]
    assert class_weights(labels, 1.0).tolist() == pytest.approx([2 / 3, 2 / 3, 2 / 3, 2])
    assert class_weights(labels, 0.0).tolist() == [1, 1, 1, 1]


def test_a_coarse_label_is_met_by_any_of_its_members():
    logits = torch.tensor([[0.2, 0.3, 0.5]] * 2).log()
    loss = label_loss(logits, torch.tensor([[True, True, False], [False, False, False]]), multi_label=False)
    assert loss.tolist() == pytest.approx([np.log(2), 0])


def test_tf_idf_favours_rare_and_repeated_words(bench):
    rows, _ = bench.inputs(["the good food food"])
    idf = torch.ones(bench.vocabulary.size)
    idf[bench.vocabulary.word_ids["good"]] = 3
    [weights] = tf_idf_weights(rows, rows[..., 0] > 0, idf)
    assert (weights / weights[0]).tolist() == pytest.approx([1, 3, 1 + np.log(2), 1 + np.log(2)])
    assert weights.square().mean() == pytest.approx(1)


def test_at_bilstm_answers_for_its_target(bench):
    network, text = bench.network("at-bilstm"), ["the food was good but the room was bad"]
    assert differ(bench.logits(network, text, (4, 8)), bench.logits(network, text, (26, 30)))


@pytest.mark.parametrize(("architecture", "sees_ahead"), [("lstm", False), ("bi-lstm", True)])
def test_only_a_bidirectional_state_sees_later_words(bench, architecture, sees_ahead):
    network = bench.network(architecture)
    rows, layout = bench.inputs(["the food was good", "the food was bad"])
    _, states = network.encoder(network.vectors(rows), rows[..., 0] > 0, rows, layout)
    assert differ(states[0, 2], states[1, 2]) == sees_ahead


def test_the_cnn_finds_a_phrase_anywhere(bench):
    gap = "and " * 6
    texts = [f"{gap}very good {gap}{gap}", f"{gap}{gap}very good {gap}"]
    assert not differ(*bench.logits(bench.network("cnn"), texts))
    assert differ(*bench.logits(bench.network("lstm-cnn"), texts))
