import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from emotrans import InputError, Translator
from emotrans.distributed import TranslateBatch

EXAMPLES = Path(__file__).parents[2] / "examples"
JOB = """
import os, pathlib, ray
from emotrans.distributed import TranslateBatch
from ray_corpus import translate_corpus

marker = pathlib.Path("killed").resolve()

class KilledOnce(TranslateBatch):
    def __call__(self, batch):
        if not marker.exists():
            marker.touch()
            os._exit(9)
        return super().__call__(batch)

ray.init("local", num_cpus=2, include_dashboard=False, object_store_memory=200_000_000)
assert ray.util.get_node_ip_address() == "127.0.0.1"
translate_corpus(os.path.abspath("in.parquet"), os.path.abspath("out"), KilledOnce, workers=1)
translate_corpus(os.path.abspath("in.jsonl"), os.path.abspath("lines"), workers=1)
"""


def test_rows_match_the_single_process_path_after_a_worker_is_killed(tmp_path):
    texts = [*(EXAMPLES / "posts.txt").read_text("utf-8").splitlines(), "", None]
    expected = list(Translator("zh", model="compact").translate_many(text or "" for text in texts))
    records = [{"id": f"{number:03}", "text": text} for number, text in enumerate(texts)]
    pq.write_table(pa.Table.from_pylist(records), tmp_path / "in.parquet")
    (tmp_path / "in.jsonl").write_text("".join(f"{json.dumps(record)}\n" for record in records))
    # Without this file Ray asks the cloud metadata services where it runs, even with usage reporting off.
    (tmp_path / "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
    on_loopback = {
        "HOME": str(tmp_path),
        "RAY_USAGE_STATS_ENABLED": "0",
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    }
    environment = os.environ | on_loopback | {"PYTHONPATH": str(EXAMPLES)}
    subprocess.run([sys.executable, "-c", JOB], cwd=tmp_path, env=environment, check=True, timeout=240)
    rows = pq.read_table(tmp_path / "out").sort_by("id").to_pylist()
    assert (tmp_path / "killed").exists()
    assert [(row["text"], row["translation"], row["emotion"], row["risk"]) for row in rows] == [
        (text, result.text, result.emotion.label, result.risk)
        for text, result in zip(texts, expected, strict=True)
    ]
    lines = [line for file in (tmp_path / "lines").iterdir() for line in file.read_text("utf-8").splitlines()]
    assert sorted(map(json.loads, lines), key=lambda row: row["id"]) == rows


@pytest.mark.parametrize(
    ("columns", "message"), [(["body"], "choose from body"), (["text", "risk"], "rename it")]
)
def test_a_missing_or_clashing_column_is_refused(columns, message):
    with pytest.raises(InputError, match=message):
        TranslateBatch("text", model="compact", source="zh")({name: np.array(["好"]) for name in columns})


def test_a_cell_that_pandas_left_empty_is_not_translated_as_nan():
    batch = TranslateBatch("text", model="compact", source="zh")({"text": np.array([np.nan], dtype=object)})
    assert list(batch["translation"]) == [""]
