import re
import signal
import subprocess
import sys

import httpx
import pytest

from emotrans import EmotransError
from emotrans.cli import serve as command
from emotrans.server.running import listen


def test_real_models_pass_weblates_set_up_and_nothing_is_logged(tiny_marian, t5_small, monkeypatch):
    monkeypatch.setenv("EMOTRANS_API_KEY", "PRIVATE")
    arguments = ["serve", "--port", "0", "--model", str(tiny_marian), "--model", f"en-de={t5_small}"]
    process = subprocess.Popen(
        [sys.executable, "-m", "emotrans", *arguments], stderr=subprocess.PIPE, text=True
    )
    try:
        url = next(found[1] for line in process.stderr if (found := re.search(r"Serving at (\S+)", line)))
        assert url.startswith("http://127.0.0.1:")
        with httpx.Client(base_url=url, params={"api_key": "PRIVATE"}, trust_env=False, timeout=60) as client:
            asked = {"q": ["test", "Thank you, [X0X]!"], "source": "en", "target": "de"}
            test, thanks = client.post("/translate", json=asked).json()["translatedText"]
            assert test and "dank" in thanks.lower() and "[X0X]" in thanks
            reply = client.post(
                "/translate", params={"q": "太差了", "target": "en", "alternatives": 2}
            ).json()
            assert reply["model"] == "tiny-marian"
            malformed = {"content-type": "multipart/form-data; boundary=b"}
            assert client.post("/translate", content="PRIVATE", headers=malformed).status_code == 400
        assert httpx.post(f"{url}/detect?q=PRIVATE", trust_env=False).status_code == 403
        process.send_signal(signal.SIGTERM)
        assert process.wait(30) == 0 and process.stderr.read() == ""
    finally:
        process.kill()
        process.communicate()


def test_a_port_in_use_is_one_line():
    with listen("127.0.0.1", 0) as taken, pytest.raises(EmotransError, match=r"in use.*another --port"):
        command.serve(port=taken.getsockname()[1])


def test_an_empty_key_does_not_open_the_server():
    with pytest.raises(EmotransError, match="--api-key is empty"):
        command.serve(api_key="")


def test_a_missing_extra_is_one_line(monkeypatch):
    monkeypatch.setattr(command, "find_spec", lambda name: None)
    with pytest.raises(EmotransError, match=r"emotrans\[server\]"):
        command.serve()
