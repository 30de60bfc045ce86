"""The one error family. Each message is one line that gives the cause and the remedy."""


class EmotransError(Exception):
    """Something that the user can put right."""


class InputError(EmotransError):
    """A text, file or option cannot be used as given."""


class LanguageError(EmotransError):
    """A language is unknown, or the model or classifier does not handle it."""


class ModelError(EmotransError):
    """A model cannot be found, fetched, converted or loaded."""
