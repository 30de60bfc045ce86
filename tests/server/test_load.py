"""Batching, fairness and shutdown. The tests hold the engine still, and never time it."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from emotrans.server.scheduler import Scheduler

PLAIN = {"source": "zh", "target": "en", "plain": True}


class Held:
    """Work that records its batches, and finishes one for each permit."""

    def __init__(self):
        self.batches, self.permits = [], threading.Semaphore(0)

    def __call__(self, items):
        self.batches.append(items)
        assert self.permits.acquire(timeout=20)
        if "bad" in items:
            raise ValueError(items)
        return [item.upper() for item in items]


@pytest.fixture
def busy(until):
    """A scheduler whose workers for short texts are all held, and a function that submits a request."""
    scheduler, work = Scheduler(1), Held()

    def submit(*items):
        return scheduler.submit([(work, item) for item in items], len)

    for count in (1, 2):
        submit("first")
        until(lambda count=count: len(work.batches) == count)
    yield work, submit
    work.permits.release(1000)


def test_a_small_request_joins_the_next_batch_of_a_large_one(busy):
    work, submit = busy
    large, (small,), (other,) = submit(*["large"] * 2000), submit("small"), submit("other")
    work.permits.release(1000)
    assert (small.result(20), other.result(20), large[-1].result(20)) == ("SMALL", "OTHER", "LARGE")
    (shared,) = [batch for batch in work.batches[2:4] if "small" in batch]
    assert set(shared) == {"large", "small", "other"} and len(shared) < 50


def test_an_error_stays_with_its_request(busy):
    work, submit = busy
    (bad,), (good,) = submit("bad"), submit("good")
    work.permits.release(1000)
    assert good.result(20) == "GOOD" and str(bad.exception(20)) == "['bad']"


def test_every_item_gets_its_own_result():
    scheduler = Scheduler(1)
    works = [lambda items: [item.upper() for item in items], lambda items: [item[::-1] for item in items]]

    async def request(number):
        jobs = [(works[n % 2], f"r{number}i{n}" + "x" * (number * n % 1500)) for n in range(number)]
        assert await scheduler.run(jobs, len) == [work([item])[0] for work, item in jobs]

    async def all_at_once():
        await asyncio.gather(*map(request, range(60)))

    asyncio.run(all_at_once())


@pytest.fixture
def pool():
    with ThreadPoolExecutor(8) as threads:
        yield threads


def test_long_texts_do_not_hold_up_short_ones(pool, start, until):
    client = start()
    long = [pool.submit(client.post, "/translate", json={"q": "等一下。" * 300, **PLAIN}) for _ in range(4)]
    until(lambda: client.service.requests.taken == 4 and client.engine.held)
    assert client.post("/translate", json={"q": "你好", **PLAIN}).json()["translatedText"] == "Hello"
    client.engine.gate.set()
    assert [future.result().status_code for future in long] == [200] * 4


def test_a_full_queue_refuses_at_once(pool, start, until):
    client = start(limits={"requests": 1})
    held = pool.submit(client.post, "/translate", json={"q": "等", **PLAIN})
    until(lambda: client.engine.held)
    refused = client.post("/translate", json={"q": "你好", **PLAIN})
    assert (refused.status_code, refused.headers["retry-after"]) == (429, "5")
    assert client.get("/health").status_code == 200
    client.engine.gate.set()
    assert held.result().status_code == 200


@pytest.mark.parametrize("route", ["/translate", "/translate_file"])
def test_the_work_of_a_client_that_left_is_dropped(start, until, route):
    client, texts = start(), [f"等{chr(0x4E00 + number)}" for number in range(400)]
    file = {"files": {"file": ("a.txt", "\n".join(texts).encode())}, "data": PLAIN}
    with pytest.raises(httpx.ReadTimeout):
        client.post(route, timeout=0.3, **{"json": {"q": texts, **PLAIN}} if route == "/translate" else file)
    until(lambda: client.service.requests.taken + client.service.files.taken == 0)
    client.engine.gate.set()
    client.post("/translate", json={"q": ["你好"] * 500, **PLAIN})  # its turns outlast any that are left
    assert len({text for call in client.engine.calls for text in call}) < 300


def test_shutdown_finishes_what_was_accepted(pool, start, until):
    client = start()
    text = pool.submit(client.post, "/translate", json={"q": "等", **PLAIN})
    file = pool.submit(client.post, "/translate_file", files={"file": ("a.txt", "等".encode())}, data=PLAIN)
    until(lambda: client.service.requests.taken and client.service.files.taken)
    client.server.should_exit = True
    until(lambda: client.service.requests.closed)
    assert client.post("/translate", json={"q": "你好", **PLAIN}).status_code == 503
    client.engine.gate.set()
    assert text.result().json()["translatedText"] == "Some words"
    assert client.get(file.result().json()["translatedFileUrl"]).text == "Some words"
    until(lambda: not client.thread.is_alive())
