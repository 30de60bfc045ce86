"""The translators of a server: one backend for each pair, shared by its plain and its careful translator."""

import logging
from collections.abc import Mapping
from pathlib import Path
from threading import Lock

from emotrans.checker import Checker
from emotrans.emphasis.knowledge import Profanity
from emotrans.errors import EmotransError, LanguageError
from emotrans.server.catalogue import Offer, Pair
from emotrans.server.refusals import Refusal
from emotrans.text.language import base_language
from emotrans.translator import Translator
from emotrans.translators.backend import Backend

_log = logging.getLogger("emotrans.server")


class Engines:
    """Gives translators for the offered pairs and no others. One instance may serve many threads."""

    def __init__(
        self, offers: Mapping[Pair, Offer], *, glossary: Path | None = None, profanity: Profanity = "keep"
    ) -> None:
        self.offers = offers
        self.checker = Checker(glossary=glossary, profanity=profanity)
        self.repairer = Checker(fix=True, glossary=glossary, profanity=profanity)
        self._glossary, self._profanity = glossary, profanity
        self._backends: dict[Pair, Backend] = {}
        self._translators: dict[tuple[str, str, bool], Translator] = {}
        self._loading = {pair: Lock() for pair in offers}

    def serves(self, source: str, target: str) -> bool:
        """Tell whether there is a model for two language codes."""
        return (base_language(source), base_language(target)) in self.offers

    def translator(self, source: str, target: str, *, plain: bool = False) -> Translator:
        """Return the translator for two canonical codes. The first call for a pair may load its model."""
        pair = base_language(source), base_language(target)
        if pair not in self.offers:
            raise LanguageError(
                f"this server translates {', '.join(map('-'.join, self.offers))}, not {'-'.join(pair)}; "
                "check the languages, or add a model with `emotrans models download` and restart it"
            )
        with self._loading[pair]:
            key = pair[0], target, plain
            if key not in self._translators:
                self._translators[key] = self._load(pair, target, plain)
            return self._translators[key]

    def warm_up(self) -> None:
        """Load the classifiers and dictionaries of the preloaded pairs, so that no request waits for them."""
        for (source, target), offer in self.offers.items():
            if offer.preloaded:
                self.translator(source, target).translate("太好了" if source == "zh" else "Great")

    def _load(self, pair: Pair, target: str, plain: bool) -> Translator:
        try:
            backend = self._backends.get(pair) or self._backends.setdefault(pair, self.offers[pair].load())
            return Translator(
                pair[0],
                target,
                model=backend,
                plain=plain,
                glossary=self._glossary,
                profanity=self._profanity,
            )
        except EmotransError as error:
            _log.error("%s", error)  # it names paths on this machine, and nothing of the request
            raise Refusal(500, f"{'-'.join(pair)} cannot be loaded; the server's log says why") from None
