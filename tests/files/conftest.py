import pytest

from emotrans import Translator


class Engine:
    """Stands in for a model: numbers each sentence's characters, and can fail after some sentences."""

    def __init__(self):
        self.seen = []
        self.fail_after = None

    def __call__(self, sentences):
        if self.fail_after is not None and len(self.seen) >= self.fail_after:
            raise KeyboardInterrupt
        self.seen += sentences
        return [" ".join(self.word(character) for character in sentence) for sentence in sentences]

    @staticmethod
    def word(character):
        return (
            "".join(chr(97 + int(digit)) for digit in str(ord(character)))
            if "一" <= character <= "鿿"
            else character
        )


@pytest.fixture
def engine():
    return Engine()


@pytest.fixture
def translator(engine):
    return Translator(model=engine, plain=True)
