"""The check of a fresh conversion. int8 ruins a few models, so it must agree with float32."""

import math
from pathlib import Path
from statistics import fmean

from emotrans.errors import ModelError
from emotrans.translators.backend import Search
from emotrans.translators.checkpoint import Checkpoint
from emotrans.translators.engine import CTranslate2Backend, open_translator

_MOST_DRIFT = 0.5  # in mean log-probability a piece
_SENTENCES = {
    "de": ("Ich freue mich so, dich zu sehen!", "Das Essen war kalt, und niemand hat sich entschuldigt."),
    "en": ("I am so glad to see you!", "The food was cold, and nobody said sorry."),
    "es": ("¡Me alegro mucho de verte!", "La comida estaba fría y nadie pidió perdón."),
    "fr": ("Je suis si content de te voir !", "Le repas était froid et personne ne s'est excusé."),
    "ru": ("Я так рад тебя видеть!", "Еда была холодной, и никто не извинился."),
    "zh": ("见到你我真高兴！", "菜是凉的，也没有人道歉。"),
}


def working_precision(checkpoint: Checkpoint, staged: Path, source: str, target: str) -> str:
    """Return `int8` if it was converted and behaves like float32, else `float32`."""

    def load(precision: str) -> CTranslate2Backend:
        return CTranslate2Backend(
            checkpoint, open_translator(staged / precision, precision, 1), source, target
        )

    # The test is agreement and not sense, so English serves for any other language.
    sentences = _SENTENCES.get(source, _SENTENCES["en"])
    exact = load("float32")
    translations = [hypotheses[0].text for hypotheses in exact.translate(sentences, Search())]
    expected = exact.score(sentences, translations)
    if not all(map(math.isfinite, expected)):
        raise ModelError(f"{checkpoint.name} computes NaN, so its weights are damaged; get or train it again")
    if not (staged / "int8").is_dir():
        return "float32"
    found = load("int8").score(sentences, translations)
    drift = fmean(abs(a - b) for a, b in zip(expected, found, strict=True))
    return "int8" if drift <= _MOST_DRIFT else "float32"
