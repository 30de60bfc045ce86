"""Turning a stream of texts into batches, and batches of results back into an ordered stream."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain, islice
from typing import TypeVar

from emotrans.errors import InputError

Item = TypeVar("Item")
Job = TypeVar("Job")
Result = TypeVar("Result")
Progress = Callable[[int], None]

MAX_TEXT_LENGTH = 1_000_000
_FIRST_BATCH = 64  # so that the first results come soon
_LARGEST_BATCH = 512
_BATCH_CHARACTERS = 40_000


def checked_length(text: str) -> int:
    """Return a text's length, or refuse a text that cannot be worked on."""
    if not isinstance(text, str):
        raise InputError(f"a text must be a str, not {type(text).__name__}")
    if len(text) > MAX_TEXT_LENGTH:
        raise InputError(
            f"a text has {len(text):,} characters and the limit is {MAX_TEXT_LENGTH:,}; split it into lines"
        )
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise InputError(
            f"a text has half of a surrogate pair at character {error.start}; it was cut or misread"
        ) from None
    return len(text)


def batches(items: Iterable[Item], length: Callable[[Item], int]) -> Iterator[list[Item]]:
    """Group a stream into growing batches that are bounded in items and in characters."""
    if isinstance(items, str):
        raise InputError("expected several texts and got one string; put it in a list")
    batch: list[Item] = []
    characters, limit = 0, _FIRST_BATCH
    for item in items:
        characters += length(item)
        batch.append(item)
        if len(batch) == limit or characters >= _BATCH_CHARACTERS:
            yield batch
            batch, characters, limit = [], 0, min(limit * 2, _LARGEST_BATCH)
    if batch:
        yield batch


def run_batches(
    work: Callable[[Job], list[Result]], pending: Iterator[Job], progress: Progress | None = None
) -> Iterator[Result]:
    """Yield each batch's results in order, and tell `progress` how many are done."""
    done = 0
    for results in _overlapped(work, pending):
        done += len(results)
        if progress:
            progress(done)
        yield from results


def _overlapped(work: Callable[[Job], list[Result]], pending: Iterator[Job]) -> Iterator[list[Result]]:
    """Work on two batches at once: the Python stages of one run while the other is being decoded."""
    head = list(islice(pending, 2))
    if len(head) < 2 or os.cpu_count() == 1:
        yield from map(work, chain(head, pending))
        return
    pool = ThreadPoolExecutor(2, thread_name_prefix="emotrans")
    running: deque[Future[list[Result]]] = deque()
    try:
        for batch in chain(head, pending):
            running.append(pool.submit(work, batch))
            if len(running) > 2:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
