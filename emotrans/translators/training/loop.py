"""The training loop: rounds of updates, checks on the dev pairs, and saved state."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from emotrans.errors import ModelError
from emotrans.translators.training.course import Course
from emotrans.translators.training.learner import Learner
from emotrans.translators.training.packing import Block
from emotrans.translators.training.state import Position, StateFile

_WARM_UP_STEPS, _WARM_UP_SHARE = 100, 0.05  # whichever is over first
_DECAY_SHARE = 0.7
_SECONDS_BETWEEN_SAVES = 120


@dataclass(frozen=True, slots=True)
class Observer:
    """Where a run's news goes."""

    notify: Callable[[str], None] = lambda message: None
    step: Callable[[float, float], None] = lambda done, loss: None  # the share done, and the step's loss


def rate_share(steps: int, done: float) -> float:
    """Return the share of the peak learning rate: a warm-up, a plateau, and a straight fall to zero."""
    warm_up = max((steps + 1) / _WARM_UP_STEPS, done / _WARM_UP_SHARE)
    return max(0.0, min(1.0, warm_up, (1 - done) / _DECAY_SHARE))


@dataclass(slots=True)
class Loop:
    """One run. `keep` is called whenever the model is the best so far."""

    learner: Learner
    course: Course
    dev: Sequence[Block]
    state: StateFile
    position: Position
    keep: Callable[[], None]
    observer: Observer
    _clock: float = field(default_factory=time.monotonic)

    @property
    def done(self) -> float:
        """The share of the run that is over."""
        settings = self.course.settings
        if settings.minutes:
            return min(1.0, self.position.seconds / (60 * settings.minutes))
        return min(1.0, round(self.position.pairs / (settings.passes * self.course.mixture.epoch), 9))

    def run(self) -> None:
        """Train to the end."""
        saved = self.position.seconds
        checks = self.course.settings.checks
        while self.position.checked < 1:
            self._round()
            due = int(self.done * checks) > int(self.position.checked * checks)
            if due:
                self._check()
            if due or self.position.seconds - saved > _SECONDS_BETWEEN_SAVES:
                self.state.save(self.position, self.learner.state())
                saved = self.position.seconds

    def _round(self) -> None:
        position, course = self.position, self.course
        pairs, position.cursors = course.mixture.draw(course.round_pairs, self.done, position.cursors)
        batches = course.batches(pairs, position.rounds)
        position.rounds += 1
        for batch in batches:
            if self.done < 1:
                self._step(batch, course.round_pairs / len(batches))

    def _step(self, batch: Sequence[Block], pairs: float) -> None:
        position, settings = self.position, self.course.settings
        rate = settings.peak_rate * rate_share(position.steps, self.done)
        loss = self.learner.update(batch, rate, f"{settings.seed} {position.steps}")
        if not math.isfinite(loss):
            raise ModelError("the loss is not a number; train into a new folder at a lower --learning-rate")
        now = time.monotonic()
        position.seconds, self._clock = position.seconds + now - self._clock, now
        position.steps += 1
        position.pairs += pairs
        position.pieces += sum(len(example.target) for block in batch for example in block)
        self.observer.step(self.done, loss)

    def _check(self) -> None:
        position = self.position
        loss = self.learner.loss(self.dev)
        best = position.best_loss is None or loss < position.best_loss
        if best:
            self.keep()
            position.best_loss = loss
        position.checked = self.done
        epochs = position.pairs / self.course.mixture.epoch
        self.observer.notify(
            f"{self.done:.0%}: step {position.steps}, epoch {epochs:.1f}, "
            f"{position.pieces / max(position.seconds, 1e-9):,.0f} pieces/s, "
            f"dev loss {loss:.3f}{' (best, saved)' if best else ''}"
        )
