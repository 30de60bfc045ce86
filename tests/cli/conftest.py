import io
import re
import sys
from types import SimpleNamespace

import pytest

from emotrans import translator
from emotrans.cli import main
from emotrans.translators.plugins import as_backend

ENGLISH = {"这家店的服务太差了！": "The service here is terrible!", "真让人失望。": "How disappointing."}


class Stream(io.TextIOWrapper):
    """A standard stream in a locale that cannot write Chinese, unless it is a terminal."""

    def __init__(self, terminal):
        super().__init__(
            io.BytesIO(), "utf-8" if terminal else "ascii", "backslashreplace", write_through=True
        )
        self.isatty = lambda: terminal


class Pipe(io.BytesIO):
    def seekable(self):
        return False


@pytest.fixture
def emotrans(monkeypatch, tmp_path):
    """Run the command in a folder of its own, with a dictionary as its model."""
    loads = []

    def load_backend(model, source, target, **_):
        loads.append((source, target))
        return as_backend(lambda sentences: [ENGLISH.get(sentence, "Some words.") for sentence in sentences])

    def run(*arguments, files=None, stdin=b"", terminal=()):
        for name, text in (files or {}).items():
            (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        streams = {name: Stream(name in terminal) for name in ("stdout", "stderr")}
        with monkeypatch.context() as patch, pytest.raises(SystemExit) as stop:
            for name, value in {
                **streams,
                "stdin": io.TextIOWrapper(Pipe(stdin)),
                "argv": ["emotrans", *arguments],
            }.items():
                patch.setattr(sys, name, value)
            main()
        out, err = (stream.buffer.getvalue().decode() for stream in streams.values())
        code = stop.value.code or 0
        status, err = (1, f"{err}{code}\n") if isinstance(code, str) else (code, err)
        return SimpleNamespace(
            status=status, out=out, err=err, loads=loads, seen=re.sub(r"\x1b\[\d+m", "", out)
        )

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(translator, "load_backend", load_backend)
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("TERM", "xterm")
    return run
