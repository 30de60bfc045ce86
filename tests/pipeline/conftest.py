import pytest

from emotrans import Hypothesis, Profile, Translator


class Scripted:
    """An engine that answers from a table: as many of its entries as the search asks for."""

    name = "scripted"

    def __init__(self, answers, profile, score):
        self.answers, self.profile, self.score, self.asked = answers, profile, score, []

    def translate(self, sentences, search):
        self.asked += sentences
        answers = [self.answers.get(sentence, "") for sentence in sentences]
        lists = [[answer] if isinstance(answer, str) else answer for answer in answers]
        return [
            [
                Hypothesis(text, self.score - 0.02 * rank)
                for rank, text in enumerate(texts[: search.candidates])
            ]
            for texts in lists
        ]


@pytest.fixture
def scripted():
    def build(answers, source="zh", target="en", profile=None, score=-0.1, **options):
        engine = Scripted(answers, profile or Profile(), score)
        return Translator(source, target, model=engine, **options), engine

    return build
