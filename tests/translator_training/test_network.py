"""The packed forward pass and the fused loss against transformers' own."""

from random import Random

import pytest
import torch
import transformers

from emotrans.translators.training.forward import Dropout, decoder_states
from emotrans.translators.training.loop import rate_share
from emotrans.translators.training.loss import SHUT_OUT, OutputLayer
from emotrans.translators.training.muon import Muon
from emotrans.translators.training.packing import Example, into_blocks, pack

PAD = 39


def random_examples(count):
    chance = Random(0)
    sides = [[chance.choices(range(30), k=chance.randint(1, 12)) for _ in range(2)] for _ in range(count)]
    return [Example(source, target, [chance.choice([1.0, 2.5]) for _ in target]) for source, target in sides]


def reference_loss(model, example, smoothing):
    inputs = torch.tensor([example.source]), torch.tensor([[PAD, *example.target[:-1]]])
    logits = model(input_ids=inputs[0], decoder_input_ids=inputs[1]).logits[0, :, :30]
    losses = torch.nn.functional.cross_entropy(
        logits, torch.tensor(example.target), reduction="none", label_smoothing=smoothing
    )
    return losses @ torch.tensor(example.weights)


@pytest.mark.parametrize("shared", [True, False])
def test_loss_and_gradients_are_those_of_transformers(shared):
    torch.manual_seed(0)
    sizes = {
        f"{side}_{key}": n for side in ("encoder", "decoder") for key, n in [("layers", 2), ("ffn_dim", 24)]
    }
    config = transformers.MarianConfig(
        vocab_size=40, d_model=32, pad_token_id=PAD, decoder_start_token_id=PAD, init_std=0.3,
        activation_function="swish", scale_embedding=True, share_encoder_decoder_embeddings=shared, **sizes,
    )  # fmt: skip
    model = transformers.MarianMTModel(config).eval()
    model.final_logits_bias.normal_()[0, 30:] = SHUT_OUT
    examples = random_examples(45)
    packed = pack(list(into_blocks(examples, 100)), PAD, torch.device("cpu"))
    weights = [model.lm_head.weight, model.model.encoder.layers[0].self_attn.q_proj.weight]

    loss = OutputLayer(model).loss(decoder_states(model, packed), packed, smoothing=0.1)

    with torch.no_grad():
        assert loss.item() == pytest.approx(
            sum(reference_loss(model, e, 0.0) for e in examples).item(), rel=1e-4
        )
    expected = torch.autograd.grad(sum(reference_loss(model, e, 0.1) for e in examples), weights)
    for found, wanted in zip(torch.autograd.grad(loss, weights), expected, strict=True):
        torch.testing.assert_close(found.to_dense()[:PAD], wanted[:PAD], rtol=1e-2, atol=1e-2)


@pytest.mark.parametrize("shape", [(16, 48), (48, 16)])
@pytest.mark.parametrize("compute_type", [torch.float32, torch.bfloat16])
def test_muon_takes_the_steps_of_torchs_own_and_keeps_the_same_state(shape, compute_type):
    torch.manual_seed(0)
    start = torch.randn(shape)
    ours, theirs = torch.nn.Parameter(start.clone()), torch.nn.Parameter(start.clone())
    reference = torch.optim.Muon([theirs], weight_decay=0.1, ns_steps=4, adjust_lr_fn="match_rms_adamw")
    optimizer = Muon(ours, compute_type)
    for _ in range(3):
        ours.grad = theirs.grad = torch.randn(shape)
        for each in (optimizer, reference):
            each.param_groups[0]["lr"] = 0.1
            each.step()

    assert (ours - theirs).norm() < 0.05 * (theirs - start).norm()
    torch.testing.assert_close(optimizer.state[ours], reference.state[theirs])


def test_blocks_hold_every_example_once_within_their_size():
    examples = random_examples(300)
    blocks = list(into_blocks(examples, 64))
    assert sorted(id(example) for block in blocks for example in block) == sorted(map(id, examples))
    assert all(len(block) * max(len(e.source), len(e.target)) <= 64 for block in blocks for e in block)


def test_dropout_keeps_the_mean_and_varies_its_mask():
    ones = torch.ones(200, 100)
    drop = Dropout(0.25, ones).seeded("a")
    first, second = drop(ones), drop(ones)
    assert (first == 0).float().mean().item() == pytest.approx(0.25, abs=0.02)
    assert first.mean().item() == pytest.approx(1, abs=0.03)
    assert not torch.equal(first, second)


def test_the_rate_warms_up_holds_and_falls_to_zero():
    shares = [rate_share(steps, done) for steps, done in [(0, 0), (500, 0.2), (2000, 0.65), (4000, 1)]]
    assert shares == pytest.approx([0.01, 1, 0.5, 0])
