"""Which model serves which pair: the named ones, then those in the store."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from emotrans.errors import ModelError
from emotrans.translators.backend import Backend
from emotrans.translators.loading import load_backend, stored_models
from emotrans.translators.locating import default_model, obtain
from emotrans.translators.plugins import as_backend, installed_engine
from emotrans.translators.store import COMPACT, Notify

Pair = tuple[str, str]
MAIN_PAIR = ("zh", "en")
_WITH_PAIR = re.compile(r"([a-z]{2,3})-([a-z]{2,3})=(.+)")


@dataclass(frozen=True, slots=True)
class Offer:
    """A model for one pair. One that is not `preloaded` is loaded by its first request."""

    name: str
    load: Callable[[], Backend]
    preloaded: bool = False


def find_models(names: Sequence[str], notify: Notify, *, progress: bool = False) -> dict[Pair, Offer]:
    """Return a model for each pair. Whatever has to be downloaded is downloaded now."""
    offers: dict[Pair, Offer] = {}
    for name in dict.fromkeys(names):
        for pair, offer in _named(name, notify, progress):
            if (first := offers.setdefault(pair, offer)) is not offer:
                notify(f"{'-'.join(pair)} is served by {first.name}, which was named before {offer.name}.")
    if not names:
        backend = load_backend(None, *MAIN_PAIR, notify=notify, progress=progress)
        offers[MAIN_PAIR] = Offer(backend.name, lambda: backend, preloaded=True)
    stored = _stored(notify)
    if MAIN_PAIR not in offers and MAIN_PAIR in stored and stored[MAIN_PAIR].name == COMPACT:
        notify(f"zh-en is served by the bundled model {COMPACT}, which is for non-commercial use only.")
    return offers | {pair: offer for pair, offer in stored.items() if pair not in offers}


def _named(name: str, notify: Notify, progress: bool) -> Iterator[tuple[Pair, Offer]]:
    pairs: tuple[Pair, ...] = ()
    if given := _WITH_PAIR.fullmatch(name):
        name, pairs = given[3], ((given[1], given[2]),)
    if plugin := installed_engine(name):
        for pair in pairs:
            yield pair, Offer(name, partial(as_backend, plugin.load()(*pair)), preloaded=True)
    else:
        checkpoint = obtain(name, pairs[0] if pairs else None, notify=notify, progress=progress)
        pairs = pairs or checkpoint.pairs
        for pair in pairs:
            backend = load_backend(name, *pair, notify=notify)
            yield pair, Offer(checkpoint.name, partial(as_backend, backend), preloaded=True)
    if not pairs:
        raise ModelError(f"{name} does not name its languages; give them as in --model zh-en={name}")


def _stored(notify: Notify) -> dict[Pair, Offer]:
    """Prefer a pair's default model, and then the store's order, which starts with the bundled one."""
    offers: dict[Pair, Offer] = {}
    for model in stored_models():
        for pair in model.pairs:
            if pair not in offers or model.name == default_model(*pair):
                offers[pair] = Offer(model.name, partial(_load_stored, model.name, pair, notify))
    return offers


def _load_stored(name: str, pair: Pair, notify: Notify) -> Backend:
    if name not in (model.name for model in stored_models()):  # loading would download it again
        raise ModelError(f"{name} was removed from the store; download it again, or restart the server")
    return load_backend(name, *pair, notify=notify)
