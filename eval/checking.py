"""How well `check` finds and fixes Google's emotion errors: `python -m eval.checking DATA [dev|test]`."""

import sys
from collections.abc import Sequence
from difflib import SequenceMatcher
from pathlib import Path

import numpy as np
import sacrebleu
from scipy.stats import bootstrap, spearmanr

from classifiers.data import Data, Row
from emotrans import Checker
from emotrans.eval.statistics import Resampler, mean_of


def replaces_an_error(row: Row, fixed: str) -> bool:
    """Tell whether new words stand where the annotators marked an error."""
    changes = SequenceMatcher(None, row["mt"], fixed, autojunk=False).get_opcodes()
    replaced = [(start, end) for kind, start, end, *_ in changes if kind == "replace"]
    return any(
        start < last and first < end for start, end in replaced for first, last in row["mt_error_spans"]
    )


def share(name: str, values: Sequence[float]) -> None:
    found = Resampler(len(values)).estimate(mean_of(values))
    print(f"{name}: {found.score:.1%} ({found.low:.1%} to {found.high:.1%}) of {len(values)}")


def report_risk(rows: Sequence[Row]) -> None:
    checker = Checker("zh", "en")
    risks = np.array([result.risk for result in checker.check_many((row["src"], row["mt"]) for row in rows)])
    penalties = np.array([row["penalty"] for row in rows])
    interval = bootstrap(
        (risks, penalties),
        lambda *pair: spearmanr(*pair)[0],
        paired=True,
        n_resamples=1000,
        method="percentile",
        rng=0,
    ).confidence_interval
    rank = spearmanr(risks, penalties)[0]
    print(f"Spearman of risk and penalty: {rank:.3f} ({interval[0]:.3f} to {interval[1]:.3f})")
    for fifth in np.array_split(np.argsort(risks), 5):
        print(f"  mean risk {risks[fifth].mean():.2f}: {(penalties[fifth] > 0).mean():.0%} faulty")
    edited = [(row, risk) for row, risk in zip(rows, risks, strict=True) if row["ref"] and row["penalty"]]
    after = checker.check_many((row["src"], row["ref"]) for row, _ in edited)
    share("Post-edit has the lower risk", [r.risk < risk for r, (_, risk) in zip(after, edited, strict=True)])


def report_fixes(rows: Sequence[Row]) -> None:
    results = Checker("zh", "en", fix=True).check_many((row["src"], row["mt"]) for row in rows)
    fixed = list(zip(rows, (result.text for result in results), strict=True))
    share(
        "Faulty outputs with an error replaced",
        [replaces_an_error(*pair) for pair in fixed if pair[0]["penalty"]],
    )
    share("Sound outputs touched", [text != row["mt"] for row, text in fixed if not row["penalty"]])
    before, after, references = zip(
        *((row["mt"], text, row["ref"]) for row, text in fixed if row["ref"]), strict=True
    )
    print(
        "chrF: {:.2f} before, {:.2f} after".format(
            *(sacrebleu.corpus_chrf(h, [references]).score for h in (before, after))
        )
    )


def main(folder: str, split: str = "dev") -> None:
    rows = Data(Path(folder)).parallel("hadqaet", split, "zh")
    report_risk(rows)
    report_fixes(rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
