import hashlib
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import constants

from emotrans.translators import conversion, store
from emotrans.translators.loading import load_backend


@pytest.fixture(scope="session")
def tiny_backend(tiny_marian):
    return load_backend(tiny_marian, "zh", "en")


@pytest.fixture
def folder(tiny_marian, tmp_path):
    """A copy of the tiny checkpoint that a test may change."""
    return shutil.copytree(tiny_marian, tmp_path / "my-model")


@pytest.fixture
def conversions(monkeypatch, tmp_path):
    """Give the test an empty store, convert in this process to save importing torch, and list each time."""
    from emotrans.translators.converter import convert

    converted = []

    def run(checkpoint, output, precision):
        converted.append(checkpoint.name)
        convert(checkpoint, output, precision)

    monkeypatch.setenv("EMOTRANS_HOME", str(tmp_path / "store"))
    monkeypatch.setattr(conversion, "_run_converter", run)
    return converted


@pytest.fixture
def bundled(monkeypatch, tiny_marian):
    monkeypatch.setattr(store, "COMPACT_FOLDER", tiny_marian)


class HubHandler(BaseHTTPRequestHandler):
    """Serves one folder as Helsinki-NLP/opus-mt-zh-en, with the fault that the server is set to."""

    def do_GET(self):
        hub = self.server
        name, _, file = self.path[1:].partition("/resolve/main/")
        hub.requests.append((self.command, file, self.headers.get("Range")))
        if hub.fault == "hangs":
            hub.closing.wait()
        elif hub.fault == "refuses":
            self.send_error(403)
        elif name != "Helsinki-NLP/opus-mt-zh-en" or not (hub.folder / file).is_file():
            self.send_error(404)
        else:
            self.send_file(
                (hub.folder / file).read_bytes(), hub.fault if file == "model.safetensors" else None
            )

    do_HEAD = do_GET

    def send_file(self, content, fault):
        start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        self.send_response(206 if start else 200)
        self.send_header("ETag", hashlib.sha256(content).hexdigest())
        self.send_header("X-Repo-Commit", "0" * 40)
        self.send_header("Content-Length", str(len(content) - start))
        self.end_headers()
        if self.command == "HEAD":
            return
        cut = fault in ("breaks off", "stalls") or (fault == "breaks off once" and not start)
        body = content[::-1] if fault == "corrupts" else content
        self.wfile.write(body[start : len(content) // 2 if cut else None])
        if fault == "stalls":
            self.server.closing.wait()

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hub(tiny_marian, conversions, monkeypatch, tmp_path):
    """A mock hub on loopback, which this process and its children use in place of the real one."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), HubHandler)
    server.folder, server.fault, server.requests, server.closing = tiny_marian, None, [], threading.Event()
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    endpoint = f"http://127.0.0.1:{server.server_port}"
    for key, value in (
        ("HF_ENDPOINT", endpoint),
        ("HF_HOME", str(tmp_path / "hf")),
        ("no_proxy", "127.0.0.1"),
    ):
        monkeypatch.setenv(key, value)
    monkeypatch.setenv("HF_HUB_ETAG_TIMEOUT", "1000000")
    # The library read its environment when this process imported it.
    template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, endpoint)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
    monkeypatch.setattr(constants, "ENDPOINT", endpoint)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hf" / "hub"))
    yield server
    server.closing.set()
    server.shutdown()
    server.server_close()
