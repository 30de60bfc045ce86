"""From files to a trained model's folder."""

import hashlib
import shutil
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

import torch
from filelock import FileLock, Timeout

from emotrans.errors import InputError
from emotrans.translators.checkpoint import Checkpoint, read_checkpoint
from emotrans.translators.training import folders
from emotrans.translators.training.course import Course
from emotrans.translators.training.encoding import Encoder
from emotrans.translators.training.learner import Learner
from emotrans.translators.training.loop import Loop, Observer
from emotrans.translators.training.material import Files, Material, read_material
from emotrans.translators.training.mixture import Mixture
from emotrans.translators.training.pairs import Languages
from emotrans.translators.training.settings import Settings, Shape
from emotrans.translators.training.state import Position, StateFile
from emotrans.translators.training.teaching import Teacher

WORK_FOLDER = "unfinished"  # inside the output, until the run ends


@dataclass(frozen=True, slots=True)
class Job:
    """A run. With no `base`, a new model of `shape` is trained from scratch."""

    files: Files
    languages: Languages
    output: Path
    base: Checkpoint | None = None
    settings: Settings = field(default_factory=Settings)
    shape: Shape = field(default_factory=Shape)


def train(job: Job, observer: Observer | None = None) -> Position:
    """Train, or go on with the same job's unfinished run, and leave the best model in `job.output`."""
    observer = observer or Observer()
    if not job.base:
        job = replace(job, settings=replace(job.settings, from_scratch=True))
    work = job.output / WORK_FOLDER
    if not work.is_dir() and job.output.exists() and (job.output.is_file() or any(job.output.iterdir())):
        raise InputError(f"{job.output} exists and holds no unfinished run; name a new or empty folder")
    material = read_material(job.files, job.languages, job.settings.seed, observer.notify)
    if not (material.keywords.entries or material.dictionary.entries):  # no words to teach renderings with
        job = replace(job, settings=replace(job.settings, renderings=False))
    with _locked(work), _workers() as workers:
        loop = _prepare(job, material, workers, observer)
        loop.run()
    shutil.rmtree(work)
    return loop.position


def _prepare(job: Job, material: Material, workers: Executor, observer: Observer) -> Loop:
    state = StateFile(job.output / WORK_FOLDER / "state.safetensors", _digest(job, material))
    saved = state.load()
    base = job.base or _new_model(job, material, observer, again=bool(saved))
    learner = Learner(folders.open_model(base), job.settings, workers)
    encoder = Encoder(base, job.languages, material.keywords, job.settings.keyword_weight)
    material = material.fitting(encoder, observer.notify)
    course = _course(job, material, encoder)
    dev = course.exam(material.dev)
    if saved:
        position, tensors = saved
        learner.restore(tensors)
    else:
        position = Position([0.0] * len(material.corpora), learner.loss(dev))
    observer.notify(
        f"{f'Resuming at step {position.steps}' if saved else 'Training'} on the "
        f"{'GPU' if learner.device.type == 'cuda' else 'CPU'}, with {course.mixture.epoch:,.0f} pairs an "
        f"epoch and {len(material.dev):,} dev pairs, whose loss starts at {position.starting_loss:.3f}."
    )
    return Loop(learner, course, dev, state, position, lambda: _keep(job, base, learner), observer)


def _course(job: Job, material: Material, encoder: Encoder) -> Course:
    settings = job.settings
    teacher = Teacher(
        job.languages, material.keywords, material.dictionary, settings.renderings, settings.stand_ins
    )
    return Course(Mixture(material.corpora, settings.seed), teacher, encoder, settings)


def _new_model(job: Job, material: Material, observer: Observer, *, again: bool) -> Checkpoint:
    folder = job.output / WORK_FOLDER / "untrained"
    if not again:
        observer.notify("Learning a vocabulary.")
        sources, targets = zip(*(pair for corpus in material.corpora for pair in corpus.pairs), strict=True)
        folders.save_weights(
            folders.create_model(folder, sources, targets, job.shape, job.settings.seed), folder
        )
    return read_checkpoint(folder, "the new model")


def _keep(job: Job, base: Checkpoint, learner: Learner) -> None:
    """Replace the output's files one by one, so that it holds a whole model at every moment."""
    profile = replace(
        base.profile,
        inline_renderings=job.settings.renderings or base.profile.inline_renderings,
        stand_ins=job.settings.stand_ins or base.profile.stand_ins,
    )
    draft = job.output / WORK_FOLDER / "draft"
    folders.export(learner.model, base, job.languages, profile, draft)
    for file in draft.iterdir():
        file.replace(job.output / file.name)


def _digest(job: Job, material: Material) -> str:
    """Identify what must stay the same on resuming. The length of the run may change."""
    settings = replace(job.settings, epochs=None, minutes=None, checks=1)
    start = job.base.folder.resolve().as_posix() if job.base else job.shape
    digest = hashlib.sha256(repr((job.languages, start, settings, material.dev)).encode())
    for corpus in material.corpora:
        digest.update(repr(corpus.weights).encode())
        digest.update("\n".join(map("\t".join, corpus.pairs)).encode())
    return digest.hexdigest()


@contextmanager
def _locked(work: Path) -> Iterator[None]:
    work.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(work / "lock", timeout=0):
            yield
    except Timeout:
        raise InputError(f"another run is training into {work.parent}; name another folder") from None


@contextmanager
def _workers() -> Iterator[Executor]:
    """Give two threads half of torch's cores each."""
    cores = torch.get_num_threads()
    share = max(1, cores // 2)
    try:
        with ThreadPoolExecutor(min(2, cores), initializer=torch.set_num_threads, initargs=(share,)) as pool:
            yield pool
    finally:
        torch.set_num_threads(cores)
