"""BLEU, chrF and TER by sacreBLEU, as counts for each segment, so that they can be resampled."""

from collections.abc import Sequence

from sacrebleu.metrics.base import Metric
from sacrebleu.metrics.bleu import BLEU
from sacrebleu.metrics.chrf import CHRF

from emotrans.eval.ter import FastTER
from emotrans.text.language import is_unspaced

Counts = dict[str, Sequence[float]]
# sacreBLEU's own choice for Japanese needs MeCab, which is not a dependency.
_TOKENIZERS = {"zh": "zh", "ja": "char"}


class Accuracy:
    """The three measures for one target language and number of references."""

    def __init__(self, language: str, references: int) -> None:
        unspaced, blanks = is_unspaced(language), [[""]] * references  # the signatures count the references
        self._metrics: dict[str, Metric] = {
            "bleu": BLEU(tokenize=_TOKENIZERS.get(language), references=blanks),
            "chrf": CHRF(references=blanks),
            "ter": FastTER(normalized=unspaced, asian_support=unspaced, references=blanks),
        }
        self.signatures = {name: str(metric.get_signature()) for name, metric in self._metrics.items()}

    def count(
        self, outputs: Sequence[Sequence[str]], references: Sequence[Sequence[str]]
    ) -> list[list[Counts]]:
        """Return each measure's counts, by segment and then by system, as the texts are given."""
        return [self._count(*segment) for segment in zip(outputs, references, strict=True)]

    def _count(self, outputs: Sequence[str], references: Sequence[str]) -> list[Counts]:
        counts: dict[str, Counts] = {text: {} for text in outputs}  # systems often agree
        for name, metric in self._metrics.items():
            [wanted] = metric._cache_references([[text] for text in references])
            for text, found in counts.items():
                found[name] = metric._compute_segment_statistics(metric._preprocess_segment(text), wanted)
        return [dict(counts[text]) for text in outputs]

    def score(self, name: str, counts: Sequence[float]) -> float:
        """Return the score for one segment's counts, or for the sums over many."""
        return float(self._metrics[name]._compute_score_from_stats(list(counts)).score)
