import io
from dataclasses import replace

import pytest
from hypothesis import settings
from hypothesis import strategies as st

from emotrans.formats import FileOptions, InputFile, format_of
from emotrans.formats.inline import MARKER
from emotrans.results import Emotion, Keyword, Translation

ANGER = Emotion("negative", "anger", 0.8, {}, (Keyword("太差", 0, 2, 0.9), Keyword("差", 1, 2, 0.5)), {})


class Files:
    """Reads and rewrites files in memory, with a function in place of the translator."""

    # Words that mean something to one format or another.
    awkward = "<b> & &amp; \"q\" 'a' *s* _u_ `c` [l](x) [X9X] \\ | # {b} = --> ]]> 好"
    quick = settings(max_examples=40, derandomize=True, deadline=None, database=None)
    words = st.lists(
        st.sampled_from(["good", "Bad", "naïve", "太差了", "喜欢", "😊", "12", "so"]), min_size=1, max_size=4
    ).map(" ".join)

    @staticmethod
    def open(name, data, task="translate", source=None, target="en", original=None, **options):
        stream = io.BytesIO(data.encode() if isinstance(data, str) else data)
        return format_of(name).read(
            InputFile(stream, name, FileOptions(**options), task, source, target, original)
        )

    def texts(self, name, data, **options):
        return [unit.text for unit in self.open(name, data, **options).units()]

    def rewrite(self, name, data, translate=lambda text: text, *, result=None, **options):
        """`translate` is a function or a dictionary; `result` holds further fields of each result."""
        function = (lambda text: translate.get(text, text)) if isinstance(translate, dict) else translate

        def process(units):
            for unit in units:
                text = function(unit.text if unit.translation is None else unit.translation)
                yield replace(Translation(unit.text, text, "mock", ANGER, 0.25), **(result or {}))

        output = io.BytesIO()
        self.open(name, data, **options).rewrite(process, output)
        return output.getvalue().decode() if not format_of(name).binary else output.getvalue()

    @staticmethod
    def shout(text):
        return "".join(part if index % 2 else part.upper() for index, part in enumerate(MARKER.split(text)))


@pytest.fixture(scope="session")
def files():
    return Files()


@pytest.fixture(scope="session")
def for_all(files):
    """Run a property on seeded examples: `@for_all(strategy)` above a function of one example."""
    from hypothesis import given

    return lambda strategy: lambda check: files.quick(given(strategy)(check))()
