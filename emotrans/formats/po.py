"""Gettext PO and POT files. Entries are changed in place, so a diff shows only the new translations."""

import re
from collections.abc import Iterator

from emotrans.formats.bilingual import Change, Message, Wording, catalogue, declared_language
from emotrans.formats.document import Document
from emotrans.formats.input import InputFile, line_end_of
from emotrans.formats.page import Patch, line_counter
from emotrans.formats.po_entries import Entry, entries, written_field

_CHARSET = re.compile(rb"charset=(?!CHARSET)([\w-]+)")
_OTHER_CHARSET = re.compile(r'("Content-Type:[^"]*charset=)(?!CHARSET|(?i:utf-8))[\w-]+')
_EAST_SLAVIC = "n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2"
_PLURAL_RULES = {
    **dict.fromkeys(("zh", "zh-Hant", "ja", "ko", "vi", "th", "id"), (1, "0")),
    **dict.fromkeys(("en", "de", "es", "it", "nl", "sv", "da", "no", "fi", "el", "hu", "tr"), (2, "n != 1")),
    **dict.fromkeys(("fr", "pt"), (2, "n > 1")),
    **dict.fromkeys(("ru", "uk"), (3, _EAST_SLAVIC)),
    **dict.fromkeys(("cs", "sk"), (3, "n==1 ? 0 : n>=2 && n<=4 ? 1 : 2")),
    "pl": (3, "n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2"),
    "ro": (3, "n==1 ? 0 : n==0 || (n%100>0 && n%100<20) ? 1 : 2"),
}


def read(file: InputFile) -> Document:
    text = _OTHER_CHARSET.sub(r"\1UTF-8", file.text(_CHARSET), count=1)
    po = _Catalogue(file, text)
    target = None if file.name.lower().endswith(".pot") else declared_language(po.setting("Language"))
    languages = declared_language(po.setting("X-Source-Language")), target
    return catalogue(file, text, po.messages, str, po.patches, languages)


class _Catalogue:
    def __init__(self, file: InputFile, text: str) -> None:
        self._file, self._text, self._line_end, self._where = (
            file,
            text,
            line_end_of(text),
            line_counter(text),
        )
        every = list(entries(file, text))
        self._header = next((entry for entry in every if entry.is_header), None)
        self._settings = self._header.strings.get("msgstr", "") if self._header else ""
        count = re.search(r"nplurals\s*=\s*([1-9])\b", self._settings)
        self._rule = None if count or file.task != "translate" else _PLURAL_RULES.get(file.target or "")
        self._plurals = int(count[1]) if count else self._rule[0] if self._rule else None
        self._forms = {entry: dict(self._forms_of(entry)) for entry in every if not entry.is_header}
        self.messages = [
            message for forms in self._forms.values() for message in dict.fromkeys(forms.values())
        ]

    def setting(self, name: str) -> str | None:
        match = re.search(rf"(?mi)^{name}:[ \t]*(.*)$", self._settings)
        return match[1] if match else None

    def patches(self, changes: dict[Message, Change]) -> Iterator[Patch]:
        for entry, forms in self._forms.items():
            if new := {keyword: changes[message] for keyword, message in forms.items() if message in changes}:
                yield from self._marks(entry, [change.note for change in new.values()])
                yield self._translations(entry, list(forms), new)
        if self._header and self._file.task == "translate" and self._completed_settings() != self._settings:
            yield (
                *self._header.spans["msgstr"],
                written_field("msgstr", self._completed_settings(), self._line_end),
            )

    def _forms_of(self, entry: Entry) -> Iterator[tuple[str, Message]]:
        """Pair each msgstr with its message. Empty plural forms share one, so it is translated once."""
        keywords, where = entry.translations, self._where(entry.spans["msgid"][0])
        plural = entry.strings.get("msgid_plural")
        if plural is not None and self._plurals and not any(entry.strings[keyword] for keyword in keywords):
            keywords = [f"msgstr[{index}]" for index in range(self._plurals)]
        known: dict[tuple[str, str], Message] = {}
        for index, keyword in enumerate(keywords):
            source = entry.strings["msgid"] if plural is None or index == 0 < len(keywords) - 1 else plural
            texts = source, entry.strings.get(keyword, "")
            yield keyword, known.setdefault(texts, _message(*texts, where))

    def _translations(self, entry: Entry, keywords: list[str], new: dict[str, Change]) -> Patch:
        def field(keyword: str) -> str:
            if keyword not in new and keyword in entry.spans:
                return self._text[slice(*entry.spans[keyword])]
            return written_field(keyword, new[keyword].text if keyword in new else "", self._line_end)

        start, end = entry.spans[entry.translations[0]][0], entry.spans[entry.translations[-1]][1]
        return start, end, self._line_end.join(map(field, keywords))

    def _marks(self, entry: Entry, notes: list[str]) -> Iterator[Patch]:
        """Add the notes as translator comments, and the fuzzy flag, in gettext's order."""
        first_field = min(entry.spans.values())[0]
        top = entry.comments[0][0][0] if entry.comments else first_field
        yield (
            top,
            top,
            "".join(f"# emotrans: {note}{self._line_end}" for note in dict.fromkeys(notes) if note),
        )
        flags = [(span[0], comment) for span, comment in entry.comments if comment.startswith("#,")]
        if not flags:
            place = next(
                (span[0] for span, comment in entry.comments if comment.startswith("#|")), first_field
            )
            yield place, place, f"#, fuzzy{self._line_end}"
        elif not any(re.search(r"\bfuzzy\b", comment) for _, comment in flags):
            yield flags[-1][0] + 1, flags[-1][0] + 1, ", fuzzy"

    def _completed_settings(self) -> str:
        """Fill in what a template leaves open, without which gettext cannot use the file."""
        settings = self._settings.replace("charset=CHARSET", "charset=UTF-8")
        wanted = {}
        if self._file.target and declared_language(self.setting("Language")) != self._file.target:
            wanted["Language"] = {"zh": "zh_CN", "zh-Hant": "zh_TW"}.get(self._file.target, self._file.target)
        if self._rule and any("msgid_plural" in entry.strings for entry in self._forms):
            wanted["Plural-Forms"] = "nplurals={}; plural=({});".format(*self._rule)
        for name, value in wanted.items():
            settings, count = re.subn(rf"(?mi)^{name}:.*$", f"{name}: {value}", settings)
            settings = settings if count else f"{settings.rstrip()}\n{name}: {value}\n".lstrip()
        return settings


def _message(source: str, translation: str, where: str) -> Message:
    original = Wording()
    original.add_text(source)
    if not translation:
        return Message(original, None, where)
    translated = Wording(original)
    translated.add_text(translation)
    return Message(original, translated, where)
