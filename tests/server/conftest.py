"""Real servers on loopback, with engines that answer from a table."""

import threading
import time
from contextlib import ExitStack, contextmanager

import httpx
import pytest
from browser_fixtures import browser, page  # noqa: F401

from emotrans import Hypothesis, Profile
from emotrans.server import Engines, Limits, Settings, create_app
from emotrans.server.catalogue import Offer
from emotrans.server.running import Server, address_of, listen

ANSWERS = {
    "你好": ["Hello", "Hi", "Hey", "Good day"],
    "谢谢": ["Thanks"],
    "这家店的服务太差了！": ["The service here is terrible.", "The service here is awful."],
    "我今天很开心。": ["I am very happy today."],
    "test": ["Test"],
    "Thank you very much": ["Vielen Dank"],
}


class Engine:
    """Unknown sentences get a stock answer. One with 等 waits for `gate`, and one with 炸 fails."""

    name = "table"
    profile = Profile()

    def __init__(self, answers=ANSWERS):
        self.answers, self.calls, self.held = answers, [], 0
        self.gate = threading.Event()

    def translate(self, sentences, search):
        self.calls.append(list(sentences))
        if any("等" in sentence for sentence in sentences):
            self.held += 1
            assert self.gate.wait(20)
        if any("炸" in sentence for sentence in sentences):
            raise RuntimeError(f"cannot translate {sentences}")
        found = [self.answers.get(sentence, ["Some words"])[: search.candidates] for sentence in sentences]
        return [[Hypothesis(text, -0.1 - 0.1 * rank) for rank, text in enumerate(own)] for own in found]


@contextmanager
def _running(offers=None, limits=None, **settings):
    engine, chinese = Engine(), Engine({"Thank you very much": ["这个软件很好"]})
    offers = offers or {
        ("zh", "en"): Offer("table", lambda: engine),
        ("en", "de"): Offer("table", lambda: engine),
        ("en", "zh"): Offer("table", lambda: chinese),
    }
    app = create_app(Engines(offers), Settings(limits=Limits(**limits or {}), **settings))
    server, listener = Server(app), listen("127.0.0.1", 0)
    thread = threading.Thread(target=server.run, args=([listener],))
    with httpx.Client(base_url=address_of(listener), timeout=30, trust_env=False) as client:
        client.url, client.engine = address_of(listener), engine
        client.server, client.service, client.thread = server, app.state.service, thread
        thread.start()
        try:
            yield client
        finally:
            engine.gate.set()
            server.should_exit = server.force_exit = True
            thread.join()


@pytest.fixture(scope="module")
def client():
    """A client of a server with the default settings."""
    with _running() as running:
        yield running


@pytest.fixture
def start():
    """Return a function that starts a server with other settings, and returns its client."""
    with ExitStack() as stack:
        yield lambda **settings: stack.enter_context(_running(**settings))


@pytest.fixture
def until():
    """Return a function that waits for a condition."""

    def wait(condition):
        deadline = time.monotonic() + 20
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.01)

    return wait
