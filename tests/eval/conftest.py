import json
import shutil
from types import SimpleNamespace

import pytest
from browser_fixtures import browser, page  # noqa: F401

from emotrans.classifiers.tagger import SHIPPED

# Source, gold label, reference, a faithful translation and one that loses the feeling.
ROWS = [
    ("这家店的服务太差了！", "anger", "The service at this shop is terrible!",
     "The service here is terrible!", "The service here is great."),
    ("我今天非常开心😊", "joy", "I am very happy today 😊",
     "I'm so happy today 😊", "I am here today"),
    ("我不喜欢这部电影。", "negative", "I don't like this movie.",
     "I do not like this film.", "I like this movie."),
    ("他走了，我很难过……", "sadness", "He is gone and I am very sad...",
     "He left, and I'm very sad...", "He left, and I'm fine."),
    ("气死我了！！！", "anger", "I am so furious!!!",
     "I'm furious!!!", "The air killed me."),
    ("我好害怕，不敢一个人回家。", "fear", "I am so scared that I don't dare go home alone.",
     "I'm so scared, I don't dare to go home alone.", "I dare to go home alone."),
    ("这个礼物太棒了，我爱你！", "joy", "This gift is wonderful, I love you!",
     "The gift is wonderful, and I love you!", "This is a gift for you."),
    ("我讨厌这个恶心的地方。", "disgust", "I hate this disgusting place.",
     "I hate this disgusting spot.", "I know this place."),
]  # fmt: skip


@pytest.fixture(scope="session")
def posts():
    names = "sources", "labels", "references", "faithful", "flat"
    return SimpleNamespace(**dict(zip(names, map(list, zip(*ROWS, strict=True)), strict=True)))


@pytest.fixture(scope="session")
def evaluation(posts):
    from emotrans.eval import evaluate

    systems = {"faithful": posts.faithful, "flat": posts.flat}
    return evaluate(posts.sources, systems, [posts.references], labels=posts.labels)


@pytest.fixture
def classifier_copy(tmp_path):
    """Return a function that copies a shipped classifier, with some fields of its card changed."""

    def copy(original, **fields):
        folder = shutil.copytree(SHIPPED / original, tmp_path / f"{original}-copy")
        card = folder / "classifier.json"
        card.write_text(json.dumps(json.loads(card.read_bytes()) | fields))
        return folder

    return copy
