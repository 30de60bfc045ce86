"""The real and the model-made pairs, with every dev and test text kept out."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import regex

from classifiers.data import Data, sample, text_key
from emotrans.leaks import fingerprint, without_leaks
from emotrans.translators.training.pairs import Pair
from translators.cleaning import clauses, cleaned, sentences, with_names_capitalised

OWN_DATA = Path(__file__).with_name("data")
PARALLEL = (
    "msctd", "bmeld", "xdailydialog", "tatoeba", "ai-challenger", "3am", "wmt17-21-news", "news-commentary",
)  # fmt: skip
_POSTS_AND_REVIEWS = (
    ("smp2020_usual", "train"), ("clue_emotion", "train_rebuilt"), ("weibo2018", "train"),
    ("waimai_10k", "all"), ("chnsenticorp", "train"), ("dimabsa2024", "train"),
)  # fmt: skip
_SENTENCE = regex.compile(r"[^。！？!?…~～\s]+[。！？!?…~～]*")
_EMOTICON = regex.compile(r"\[[^\[\]]{1,24}\]")
_NOT_PROSE = regex.compile(r"[#@【\[]|http")


def everyday_sentences(data: Data) -> list[str]:
    """Return the sentences of the posts and reviews."""
    texts = (row["text"] for name, split in _POSTS_AND_REVIEWS for row in data.emotion(name, split))
    return list(dict.fromkeys(sentence for text in texts for sentence in _SENTENCE.findall(text)))


def read_corpora(data: Data, everyday: Sequence[str]) -> tuple[dict[str, list[Pair]], list[Pair]]:
    """Return the training pairs by name, and the pairs that choose the best step."""
    corpora = {name: _parallel(data, name, "train") for name in PARALLEL}
    well_cased = (pair.target for name in PARALLEL if name != "msctd" for pair in corpora[name])
    corpora["msctd"] = with_names_capitalised(corpora["msctd"], well_cased)  # it was published lower-cased
    translated = cleaned(_translated(everyday))
    own_dev = translated[-300:]
    corpora |= {
        "hadqaet": _posts(data, "train"),
        "translated": without_leaks(translated, [pair.source for pair in own_dev], lambda pair: pair[:1]),
        "written": cleaned(_written("written")),
        "around-words": cleaned(_written("around-words")),
    }
    everyday_pairs = corpora["hadqaet"] + corpora["translated"] + corpora["written"]
    corpora["clauses"] = cleaned(clause for pair in everyday_pairs for clause in clauses(pair))
    dialogue = [pair for pair in _parallel(data, "msctd", "dev") if len(pair.source) > 8]
    posts = [pair for pair in _posts(data, "dev") if len(pair.source) > 8]
    return corpora, own_dev + sample(dialogue, 500) + sample(posts, 200)


def held_out(data: Data) -> list[str]:
    """Return both sides of every dev and test set, and their sentences, less stock phrases such as 谢谢."""
    texts: set[str] = set()
    for path in data.folder.glob("parallel/*/zh-en.[dt]e*.jsonl.gz"):
        for row in data.parallel(path.parent.name, path.name.split(".")[1], "zh"):
            texts.update(s for s in (row["src"], *_SENTENCE.findall(row["src"])) if len(fingerprint(s)) >= 6)
            if len((row["ref"] or "").split()) >= 5:
                texts.add(row["ref"])
    return list(texts)


def _parallel(data: Data, name: str, split: str) -> list[Pair]:
    return cleaned((row["src"], row["ref"]) for row in data.parallel(name, split, "zh"))


def _posts(data: Data, split: str) -> list[Pair]:
    """HADQAET's post-edits, and Google's output where the annotators found no error in it."""
    rows = data.parallel("hadqaet", split, "zh")
    pairs = [(row["src"], row["ref"] or row["mt"]) for row in rows if row["ref"] or not row["penalty"]]
    bare = [Pair(*(_EMOTICON.sub(" ", side).strip() for side in pair)) for pair in pairs]
    parts = (part for pair in bare for part in sentences(pair))
    return cleaned(part for part in parts if not _NOT_PROSE.search("".join(part)))


def _translated(everyday: Sequence[str]) -> Iterator[Pair]:
    by_key = {text_key(sentence): sentence for sentence in everyday}
    rows = _rows(OWN_DATA / "translated.tsv")
    return (Pair(by_key[key], english) for key, english in rows if key in by_key)


def _written(folder: str) -> Iterator[Pair]:
    return (Pair(*row) for path in sorted(OWN_DATA.glob(f"{folder}/*.tsv")) for row in _rows(path))


def _rows(path: Path) -> Iterator[list[str]]:
    return (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
