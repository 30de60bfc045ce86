"""Translate a Parquet or JSON Lines corpus on Ray: python ray_corpus.py INPUT OUTPUT_FOLDER"""

import sys

import ray

from emotrans.distributed import TranslateBatch


def translate_corpus(source: str, output: str, worker: type = TranslateBatch, workers: int = 2) -> None:
    is_json = source.endswith(".jsonl")
    # Arrow reads JSON Lines as they are; `lines=True` would let pandas turn "007" into 7.
    rows = ray.data.read_json(source) if is_json else ray.data.read_parquet(source)
    translated = rows.map_batches(
        worker,
        fn_constructor_kwargs={"column": "text", "model": "compact", "source": "zh"},
        compute=ray.data.ActorPoolStrategy(size=workers),
        num_cpus=1,
        batch_size=256,
    )
    if is_json:
        translated.write_json(output, force_ascii=False)
    else:
        translated.write_parquet(output)


if __name__ == "__main__":
    translate_corpus(*sys.argv[1:3])
