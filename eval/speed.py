"""Speed, peak memory and chrF of the whole command beside two peers: `python -m eval.speed DATA`.

Each system runs in a process of its own, start to exit, on the same lines and cores.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from sacrebleu import CHRF

from classifiers.data import Data, sample
from emotrans import Translator
from emotrans.text.document import Document
from emotrans.text.protection import find_protected
from emotrans.text.segments import segment_text
from emotrans.translators.loading import load_backend

T5 = "google-t5/t5-small"


@dataclass(frozen=True)
class Job:
    name: str
    model: str
    source: str
    target: str
    file: str
    lines: int


JOBS = [
    Job("dialogue", T5, "en", "de", "msctd/de-en.test", 1500),
    Job("posts", T5, "en", "de", "rocs-mt/en-de.test", 600),
    Job("news", T5, "en", "de", "wmt22/en-de.test", 500),
    Job("dialogue", "compact", "zh", "en", "msctd/zh-en.test", 3000),
    Job("posts", "compact", "zh", "en", "hadqaet/zh-en.test", 1000),
    Job("news", "compact", "zh", "en", "ntrex/zh-en.test", 1000),
]


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    output: str


def timed(*arguments: str | Path) -> Run:
    """Run Python with some arguments, and measure that process alone."""
    with tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        process = subprocess.Popen([sys.executable, *arguments], stdout=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        if status:
            sys.exit(f"{arguments} failed")
        output.seek(0)
        return Run(seconds, usage.ru_maxrss / 1024, output.read().decode())


def command(job: Job, lines: Sequence[str], folder: Path) -> Run:
    (folder / "input.txt").write_text("".join(f"{line}\n" for line in lines), "utf-8")
    pair = "--from", job.source, "--to", job.target
    return timed("-m", "emotrans", "translate", folder / "input.txt", "--model", job.model, *pair)


def read_pairs(data: Data, job: Job) -> dict[str, str]:
    sides = ("ref", "src") if "de-en" in job.file else ("src", "ref")
    pairs = {" ".join(row[sides[0]].split()): row[sides[1]] for row in data.rows(f"parallel/{job.file}")}
    return dict(sample(list(pairs.items()), job.lines))


def compare(data: Data, job: Job, peers: Sequence[str], folder: Path) -> None:
    pairs = read_pairs(data, job)
    limit = load_backend(job.model, job.source, job.target).profile.clause_length
    spans = {line: find_protected(line) for line in pairs}
    documents = [
        Document(t, job.source, spans[t], segment_text(t, spans[t], job.source, limit)) for t in pairs
    ]
    (folder / "segments.json").write_text(json.dumps([s.text for d in documents for s in d.segments]))

    def cells(run: Run, lines: Sequence[str]) -> str:
        scored = [(line, wanted) for line, wanted in zip(lines, pairs.values(), strict=True) if wanted]
        chrf = CHRF().corpus_score([line for line, _ in scored], [[wanted for _, wanted in scored]]).score
        return f"{len(pairs) / run.seconds:.0f} | {run.megabytes:.0f} | {chrf:.1f}"

    ours = command(job, list(pairs), folder)
    print(f"| {job.model} | {job.name} | emotrans | {cells(ours, ours.output.splitlines())} | |", flush=True)
    timed("-m", "eval.peers", "convert", job.model, job.source, job.target, folder)
    for peer in peers:
        run = timed("-m", "eval.peers", peer, job.model, job.source, job.target, folder)
        drafts = iter(json.loads(run.output))
        lines = [d.rebuilt(list(islice(drafts, len(d.segments))), job.target, {}) for d in documents]
        print(f"| | | {peer} | {cells(run, lines)} | {run.seconds / ours.seconds:.2f} |", flush=True)


def latency_and_scale(data: Data, folder: Path) -> None:
    job = JOBS[3]
    lines = list(dict.fromkeys(row["src"] for row in data.parallel("xdailydialog", "test", "zh")))
    print(f"--help: {min(timed('-m', 'emotrans', '--help').seconds for _ in range(3)):.2f} s")
    print(f"One-line file: {min(command(job, lines[:1], folder).seconds for _ in range(3)):.2f} s")
    translator, waits = Translator("zh", model=job.model), []
    for line in sample(lines, 201):
        started = time.perf_counter()
        translator.translate(line)
        waits.append(time.perf_counter() - started)
    print(f"One line through the warm API: {1000 * statistics.median(waits[1:]):.0f} ms at the median")
    small, large = (command(job, sample(lines, count), folder) for count in (700, 7000))
    print(f"Ten times the input: {large.seconds / small.seconds:.1f} times the time, ", end="")
    print(f"{small.megabytes:.0f} to {large.megabytes:.0f} MB")


def other_commands(data: Data, folder: Path) -> None:
    """Time the commands that translate nothing, on one line, on some, and on ten times as many."""
    pairs = list({row["src"]: row["ref"] for row in data.parallel("xdailydialog", "test", "zh")}.items())
    source, text = folder / "source.txt", folder / "text.txt"
    commands: dict[str, list[str | Path]] = {
        "analyze": ["analyze", source],
        "check": ["check", source, text],
        "check --fix": ["check", source, text, "--fix"],
        "eval": ["eval", "--source", source, "--hyp", text],
    }
    for name, arguments in commands.items():
        cells = []
        for count in (1, 700, 7000):
            for path, lines in zip((source, text), zip(*sample(pairs, count), strict=True), strict=True):
                path.write_text("".join(f"{line}\n" for line in lines), "utf-8")
            run = timed("-m", "emotrans", *arguments)
            cells.append(f"{run.seconds:.1f} s, {run.megabytes:.0f} MB")
        print(f"| `{name}` | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--peers", nargs="*", default=["ctranslate2", "transformers"])
    parser.add_argument("--only", nargs="*", help="some of dialogue, posts, news, latency and commands")
    parser.add_argument("--model", choices=[T5, "compact"], help="compare on this model alone")
    options = parser.parse_args()
    print("| Model | Text | System | Lines a second | Peak MB | chrF | Our speed-up |")
    with tempfile.TemporaryDirectory() as folder:
        for job in JOBS:
            if options.model in (None, job.model) and (options.only is None or job.name in options.only):
                compare(Data(options.data), job, options.peers, Path(folder))
        if options.only is None or "latency" in options.only:
            latency_and_scale(Data(options.data), Path(folder))
        if options.only is None or "commands" in options.only:
            other_commands(Data(options.data), Path(folder))


if __name__ == "__main__":
    main()
