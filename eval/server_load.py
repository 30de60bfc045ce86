"""The server under load, beside the command: `python -m eval.server_load DATA [--model NAME|DIR]`.

It starts its own server on loopback, and reads that process's memory from /proc, so it needs Linux.
"""

import argparse
import json
import re
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles

from classifiers.data import Data, sample

EMOTRANS = [sys.executable, "-m", "emotrans"]
PATIENCE = 60  # seconds for one request
MOST_GROWTH = 1.1  # of memory, from the second quarter of the run to the last
LEAST_SHARE = 0.7  # of the command's throughput


@dataclass(frozen=True, slots=True)
class Answer:
    texts: list[str]
    outcome: str  # "200", another status, or the name of an exception
    seconds: float


@contextmanager
def serving(model: str) -> Iterator[tuple[int, int]]:
    """Start a server, and give its process id and port."""
    command = [*EMOTRANS, "serve", "--host", "127.0.0.1", "--port", "0", "--model", model]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server, ThreadPoolExecutor(1) as log:
        assert server.stderr
        try:
            for line in server.stderr:
                print(line, end="", file=sys.stderr)
                if ready := re.search(r"Serving at http://127\.0\.0\.1:(\d+)", line):
                    break
            else:
                sys.exit("the server did not start")
            log.submit(sys.stderr.writelines, server.stderr)
            yield server.pid, int(ready[1])
        finally:
            server.kill()


def client(port: int, pending: Iterator[str], size: int, deadline: float) -> list[Answer]:
    """Send requests of `size` texts, each when the last is answered."""
    answers = []
    with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as connection:
        while (sent := time.monotonic()) < deadline:
            texts = list(islice(pending, size))
            body = json.dumps({"q": texts, "source": "zh", "target": "en"}).encode()
            try:
                connection.request("POST", "/translate", body, {"Content-Type": "application/json"})
                response = connection.getresponse()
                count = len(json.load(response).get("translatedText", texts))
                outcome = str(response.status) if count == size else "texts missing"
            except (OSError, HTTPException, ValueError) as error:
                outcome = type(error).__name__
                connection.close()
            answers.append(Answer(texts, outcome, time.monotonic() - sent))
    return answers


def megabytes(process: int) -> float:
    status = Path(f"/proc/{process}/status").read_text()
    return int(status.partition("VmRSS:")[2].split()[0]) / 1024


def load(
    model: str, texts: Sequence[str], clients: int, size: int, seconds: float
) -> tuple[list[Answer], float, list[float]]:
    """Return the answers, the time until the last of them, and the server's memory at 40 moments."""
    with serving(model) as (process, port), ThreadPoolExecutor(clients) as pool:
        start, pending, memory = time.monotonic(), cycle(texts), []
        running = [pool.submit(client, port, pending, size, start + seconds) for _ in range(clients)]
        for moment in range(1, 41):
            time.sleep(max(0, start + seconds * moment / 40 - time.monotonic()))
            memory.append(megabytes(process))
        answers = [answer for future in running for answer in future.result()]
        return answers, time.monotonic() - start, memory


def command_seconds(model: str, texts: Sequence[str], limit: float) -> float:
    start = time.monotonic()
    command = [*EMOTRANS, "translate", "-", "--json", "--from", "zh", "--to", "en", "--model", model]
    lines = "".join(f"{text}\n" for text in texts).encode()
    subprocess.run(command, input=lines, stdout=subprocess.DEVNULL, check=True, timeout=limit)
    return time.monotonic() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--model", default="compact")
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--texts", type=int, default=1, help="in each request; Weblate sends 20")
    parser.add_argument("--seconds", type=float, default=60)
    asked = parser.parse_args()
    rows = Data(asked.data).parallel("msctd", "train", "zh")
    texts = sample(list(dict.fromkeys(row["text"] for row in rows)), len(rows))

    answers, seconds, memory = load(asked.model, texts, asked.clients, asked.texts, asked.seconds)
    errors = Counter(answer.outcome for answer in answers if answer.outcome != "200")
    done = [text for answer in answers if answer.outcome == "200" for text in answer.texts]
    limit = 3 * asked.seconds + PATIENCE
    start_up = command_seconds(asked.model, texts[-1:], limit)
    command = command_seconds(asked.model, done, limit) - start_up
    waits = quantiles((answer.seconds for answer in answers), n=100)
    early, late = median(memory[10:20]), median(memory[30:])

    print(f"Requests from {asked.clients} clients: {len(answers):,}; errors: {dict(errors) or 0}")
    print(f"Server: {len(done) / seconds:.1f} texts a second")
    print(f"Command, without its start-up: {len(done) / command:.1f} texts a second")
    print(f"Server over command: {command / seconds:.0%}")
    print(f"Wait: median {waits[49]:.2f} s, 99th percentile {waits[98]:.2f} s")
    print(
        f"Memory: {early:.0f} MB in the second quarter, {late:.0f} MB in the last, {max(memory):.0f} at most"
    )
    if errors or late > MOST_GROWTH * early or command / seconds < LEAST_SHARE:
        sys.exit("A target was missed: no error, memory within 10%, 70% of the command's throughput.")


if __name__ == "__main__":
    main()
