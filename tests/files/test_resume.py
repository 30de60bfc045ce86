from itertools import product

import pytest

from emotrans import Edit, Emotion, Fault, Keyword, Translation, Translator
from emotrans.files import FileOptions, translate_file
from emotrans.files.journal import Journal

LINES = ["".join(name) + "太差了\n" for name in product("甲乙丙丁戊己庚辛壬癸", repeat=3)]


@pytest.fixture
def interrupted(tmp_path, translator, engine):
    posts, output = tmp_path / "posts.txt", tmp_path / "out.txt"
    posts.write_text("".join(LINES), encoding="utf-8")
    engine.fail_after = 300
    with pytest.raises(KeyboardInterrupt):
        translate_file(posts, output, translator, engine_version="1")
    assert not output.exists()
    engine.fail_after, engine.seen = None, []
    return posts, output


def test_a_job_goes_on_where_it_stopped(interrupted, translator, engine):
    posts, output = interrupted
    (journal,) = posts.parent.glob(".*.resume")
    journal.write_bytes(journal.read_bytes()[:-9])  # killed in the middle of a record
    summary = translate_file(posts, output, Translator(model=engine, plain=True), engine_version="1")
    assert summary.resumed >= 63 and len(set(engine.seen)) == len(LINES) - summary.resumed
    translate_file(posts, whole := posts.with_name("whole.txt"), translator)
    assert output.read_bytes() == whole.read_bytes() and not list(posts.parent.glob(".*"))


@pytest.mark.parametrize("change", ["input", "engine", "unknown engine", "option", "profanity", "glossary"])
def test_a_changed_job_starts_again(interrupted, engine, change):
    posts, output = interrupted
    posts.with_name("terms.csv").write_text("好,fine\n", encoding="utf-8")
    if change == "input":
        posts.write_text("".join(LINES[:-1]), encoding="utf-8")
    settings = {"profanity": {"profanity": "soften"}, "glossary": {"glossary": posts.with_name("terms.csv")}}
    summary = translate_file(
        posts,
        output,
        Translator(model=engine, plain=True, **settings.get(change, {})),
        options=FileOptions(encoding="utf-8" if change == "option" else None),
        engine_version={"engine": "2", "unknown engine": None}.get(change, "1"),
    )
    assert summary.resumed == 0 and not list(posts.parent.glob(".*"))


def test_a_stored_result_keeps_its_evidence(tmp_path):
    emotion = Emotion(
        "negative", "anger", 0.5, {"anger": 0.5}, (Keyword("差", 0, 1, 1.0),), {"negative": 1.0}
    )
    result = Translation(
        "差", "Bad", "m", emotion, 0.5, ("flag",), (Edit("k", "a", "b", "r"),), (Fault("差", 0, 1, "r"),)
    )
    assert list(
        Journal(tmp_path / "out").results("job", iter("差"), lambda texts: (result for _ in texts))
    ) == [result]
    assert list(Journal(tmp_path / "out").results("job", iter("差"), lambda texts: texts)) == [result]
