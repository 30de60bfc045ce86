"""Score a zh-en model without the emotion layer: python -m translators.score DATA MODEL [SET:SPLIT...]"""

import argparse
from pathlib import Path

from sacrebleu.metrics.bleu import BLEU
from sacrebleu.metrics.chrf import CHRF

from classifiers.data import Data
from emotrans import Translator

TEST_SETS = ("tatoeba:test", "msctd:test", "redtrans:test", "hadqaet:test")


def main() -> None:
    """Print a row of the model card's table for each set."""
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("model")
    parser.add_argument("sets", nargs="*", default=TEST_SETS)
    arguments = parser.parse_args()
    translator = Translator("zh", "en", model=arguments.model, plain=True)
    for label in arguments.sets:
        name, _, split = label.partition(":")
        rows = [row for row in Data(arguments.data).parallel(name, split, "zh") if row["ref"]]
        outputs = [result.text for result in translator.translate_many(row["src"] for row in rows)]
        references = [[row["ref"] for row in rows]]
        chrf, bleu = (metric.corpus_score(outputs, references).score for metric in (CHRF(), BLEU()))
        print(f"| {label} | {len(rows):,} | {chrf:.1f} | {bleu:.1f} |", flush=True)


if __name__ == "__main__":
    main()
