"""Batching the texts of concurrent requests together, with a turn for each request in every round."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import islice
from threading import Condition
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
Work = Callable[[list[Item]], Iterable[Result]]

# Costs are in characters.
_LEAST_COST = 30
_TURN = 1_000  # what one request may put into a batch
_BATCH = 4_000
_ENOUGH = 16  # short texts; in smaller batches the fixed costs outweigh the translating
_PAUSE = 0.004  # seconds without a new request, after which none is expected
_LONGEST_WAIT = 0.1  # seconds


@dataclass(frozen=True, slots=True)
class _Task:
    work: Work[Any, Any]
    item: object
    cost: int
    future: Future[Any]


class Scheduler:
    """Runs items in batches. Items share a batch if their `work` is equal, as bound methods are."""

    def __init__(self, most_requests: int) -> None:
        # With two workers, the Python stages of one batch run while the other is being decoded.
        self._short = _Lane(workers=2)
        # A text is analysed whole, so one that is longer than a turn has a worker that nobody else waits for.
        self._long = _Lane(workers=1)
        self._aside = ThreadPoolExecutor(most_requests, thread_name_prefix="emotrans-server")

    async def aside(self, step: Callable[[], Result]) -> Result:
        """Run a step that may block, such as loading a model, on a thread that no other request needs."""
        return await asyncio.get_running_loop().run_in_executor(self._aside, step)

    def submit(
        self, jobs: Sequence[tuple[Work[Item, Result], Item]], cost: Callable[[Item], int]
    ) -> list[Future[Result]]:
        """Queue the items of one request. An item whose future is cancelled in time is not run."""
        tasks = [_Task(work, item, max(cost(item), _LEAST_COST), Future()) for work, item in jobs]
        works = dict.fromkeys(task.work for task in tasks)
        for own in ([task for task in tasks if task.work == work] for work in works):
            self._short.add([task for task in own if task.cost <= _TURN])
            self._long.add([task for task in own if task.cost > _TURN])
        return [task.future for task in tasks]

    async def run(
        self, jobs: Sequence[tuple[Work[Item, Result], Item]], cost: Callable[[Item], int]
    ) -> list[Result]:
        """Return the result of each item. What is left after a failure or a cancellation is dropped."""
        waiting = [asyncio.wrap_future(future) for future in self.submit(jobs, cost)]
        try:
            return await asyncio.gather(*waiting)
        finally:
            for future in waiting:
                future.cancel()


class _Lane:
    def __init__(self, workers: int) -> None:
        self._pool = ThreadPoolExecutor(workers, thread_name_prefix="emotrans-server")
        self._idle, self._running = workers, 0
        self._requests: deque[deque[_Task]] = deque()
        self._lock = Condition()

    def add(self, tasks: list[_Task]) -> None:
        if not tasks:
            return
        with self._lock:
            self._requests.append(deque(tasks))
            self._lock.notify_all()
            woken, self._idle = self._idle, 0
        for _ in range(woken):
            self._pool.submit(self._drain)

    def _drain(self) -> None:
        while turns := self._next_batch():
            _run([[task for task in turn if task.future.set_running_or_notify_cancel()] for turn in turns])
            with self._lock:
                self._running -= 1

    def _let_gather(self) -> None:
        """Wait a moment for more texts while requests keep coming, or another worker has the cores busy."""
        deadline = time.monotonic() + _LONGEST_WAIT
        while self._requests and time.monotonic() < deadline and not self._has_enough():
            if not self._lock.wait(_PAUSE) and not self._running:
                return

    def _has_enough(self) -> bool:
        return (
            sum(task.cost for request in self._requests for task in islice(request, _ENOUGH))
            >= _ENOUGH * _LEAST_COST
        )

    def _next_batch(self) -> list[list[_Task]]:
        """Give a turn to the request that has waited longest and to others like it; they go to the back."""
        with self._lock:
            self._let_gather()
            turns: list[list[_Task]] = []
            passed: deque[deque[_Task]] = deque()
            served, room = [], _BATCH
            for request in self._requests:
                if not turns or (request[0].work == turns[0][0].work and request[0].cost <= room):
                    turns.append(_take_turn(request))
                    room -= sum(task.cost for task in turns[-1])
                    served.append(request)
                else:
                    passed.append(request)
            self._requests = passed + deque(filter(None, served))
            self._idle += not turns
            self._running += bool(turns)
            return turns


def _take_turn(request: deque[_Task]) -> list[_Task]:
    turn = [request.popleft()]
    spent = turn[0].cost
    while request and (spent := spent + request[0].cost) <= _TURN:
        turn.append(request.popleft())
    return turn


def _run(turns: list[list[_Task]]) -> None:
    tasks = [task for turn in turns for task in turn]
    if not tasks:
        return
    try:
        done = list(zip(tasks, tasks[0].work([task.item for task in tasks]), strict=True))
    except Exception as error:
        if len(turns) > 1:  # only the request that caused an error may fail by it, or read it
            for turn in turns:
                _run([turn])
        else:
            for task in tasks:
                task.future.set_exception(error)
    else:
        for task, result in done:
            task.future.set_result(result)
