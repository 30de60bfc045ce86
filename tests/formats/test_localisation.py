from xml.sax.saxutils import escape

import polib
import pytest
from hypothesis import strategies as st
from lxml import etree

from emotrans import Fault, InputError

RISKY = {"risk": 0.9, "faults": (Fault("尼玛", 0, 2, "a curse <read> as\na name"),)}
NOTE = "risk 0.90 that the emotion is lost; 尼玛: a curse <read> as a name"
TEXT = st.text(st.sampled_from(list('a好 "\\\n\t<&%{}#')), max_size=8).map("x{}".format)
PO = r"""msgid ""
msgstr ""
"Language: \n"
"Content-Type: text/plain; charset=CHARSET\n"
"Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\n"

#: app.c:1
#, c-format
msgid "%d file"
msgid_plural "%d files"
msgstr[0] ""
msgstr[1] ""

#, fuzzy
#~ msgid "gone"
#~ msgstr ""

msgctxt "menu"
msgid ""
"open "
"it"
msgstr ""

msgid   "done"
msgstr  "fertig"
"""


def xliff1(units, languages='source-language="en"'):
    return (
        "<?xml version='1.0'?>\n<xliff version='1.2' xmlns='urn:oasis:names:tc:xliff:document:1.2'>\n"
        f"<file original='a' {languages} datatype='plaintext'><body>{units}</body></file></xliff>"
    )


def xliff2(units):
    return (
        f'<xliff version="2.0" xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="en">'
        f'<file id="f">{units}</file></xliff>'
    )


def tmx(units):
    return (
        f'<!DOCTYPE tmx SYSTEM "tmx14.dtd">\n<tmx version="1.4">'
        f'<header srclang="en-US"/><body>{units}</body></tmx>'
    )


def variant(language, text):
    return f'<tuv xml:lang="{language}"><seg>{text}</seg></tuv>'


def find(xml, name):
    return etree.fromstring(xml.encode()).findall(f".//{{*}}{name}")


def test_po_strings_survive(files, for_all):
    @for_all(st.dictionaries(TEXT, st.just("") | TEXT, max_size=4))
    def _(messages):
        catalogue = polib.POFile()
        catalogue.metadata = {"Language": "en"}
        catalogue.extend(polib.POEntry(msgid=source, msgstr=done) for source, done in messages.items())
        output = files.rewrite("a.po", str(catalogue))
        found = {entry.msgid: (entry.msgstr, entry.fuzzy) for entry in polib.pofile(output)}
        assert found == {source: (done or source, not done) for source, done in messages.items()}
        assert files.rewrite("a.po", output, files.shout) == output
        assert files.rewrite("a.po", output, task="fix") == output


@pytest.mark.parametrize(
    ("target", "forms"),
    [("zh", ["%D FILES"]), ("de", ["%D FILE", "%D FILES"]), ("ru", ["%D FILE", *["%D FILES"] * 2])],
)
def test_a_template_gets_the_plurals_of_its_target(files, target, forms):
    output = files.rewrite("a.pot", PO.replace("\n", "\r\n"), files.shout, target=target, result=RISKY)
    catalogue = polib.pofile(output)
    assert list(catalogue[0].msgstr_plural.values()) == forms
    assert (catalogue[0].flags, catalogue[0].tcomment) == (["fuzzy", "c-format"], f"emotrans: {NOTE}")
    assert catalogue.metadata["Plural-Forms"].startswith(f"nplurals={len(forms)};")
    assert catalogue.metadata["Language"].startswith(target) and catalogue.metadata["Content-Type"].endswith(
        "UTF-8"
    )
    assert (catalogue.find("open it").msgstr, catalogue.find("open it").fuzzy) == ("OPEN IT", True)
    assert output.endswith('\r\n\r\nmsgid   "done"\r\nmsgstr  "fertig"\r\n') and "\n" not in output.replace(
        "\r\n", ""
    )


def test_po_in_its_declared_encoding(files):
    text = (
        'msgid ""\nmsgstr "Content-Type: text/plain; charset=ISO-8859-1\\n'
        'Language: de_DE\\n"\n\nmsgid "big"\nmsgstr "groß"\n'
    )
    document = files.open("a.po", text.encode("latin-1"), task="check")
    assert (document.target, [(unit.text, unit.translation) for unit in document.units()]) == (
        "de",
        [("big", "groß")],
    )
    fixed = files.rewrite("a.po", text.encode("latin-1"), {"groß": "riesig"}, task="fix")
    assert fixed == text.replace("ISO-8859-1", "UTF-8").replace(
        'msgid "big"', '#, fuzzy\nmsgid "big"'
    ).replace("groß", "riesig")


@pytest.mark.parametrize(
    "text", ['msgid "a\nmsgstr ""', 'msgid "a"\nmsgid "b"\nmsgstr ""', 'msgid "a"', "words"]
)
def test_broken_po_is_refused(files, text):
    with pytest.raises(InputError, match="msgstr"):
        files.texts("a.po", text)


@pytest.mark.parametrize(
    ("name", "wrap", "unit", "codes"),
    [
        (
            "a.xlf",
            xliff1,
            "<trans-unit id='1'><source>{}</source></trans-unit>",
            ["<g id='1'>{}</g>", "{}<x id='2'/>"],
        ),
        (
            "a.xlf",
            xliff2,
            "<unit id='1'><segment><source>{}</source></segment></unit>",
            ["<pc id='1'>{}</pc>", "<ph id='2'/>{}"],
        ),
        (
            "a.tmx",
            tmx,
            f"<tu>{variant('en', '{}')}</tu>",
            ["<bpt i='1'>&lt;b></bpt>{}<ept i='1'>&lt;/b></ept>", "<ph>%s</ph>{}"],
        ),
    ],
)
def test_xml_text_and_codes_survive(files, for_all, name, wrap, unit, codes):
    piece = st.builds(str.format, st.sampled_from(["{}", *codes]), TEXT.map(escape))

    @for_all(st.lists(st.lists(piece, min_size=1, max_size=3).map("".join), min_size=1, max_size=3))
    def _(sources):
        output = files.rewrite(name, wrap("\n".join(map(unit.format, sources))), target="de")
        sides = find(output, "seg") or [
            side for pair in zip(find(output, "source"), find(output, "target"), strict=True) for side in pair
        ]
        contents = [(side.text, [etree.tostring(code) for code in side]) for side in sides]
        assert len(contents) == 2 * len(sources) and contents[::2] == contents[1::2]
        assert files.rewrite(name, output, files.shout, target="de") == output


def test_xliff_1(files):
    text = xliff1(
        """
  <trans-unit id="1">
    <source>I <g id="b">hate</g> <ph id="n">%s</ph></source>
  </trans-unit>
  <trans-unit id="2"><source>new</source><target state="new">new</target><note>mine</note></trans-unit>
  <trans-unit id="3"><source>done</source><target state='final'>fertig</target></trans-unit>
  <group translate="no"><trans-unit id="4"><source>brand</source></trans-unit></group>"""
    )
    german = {"I <g1>hate</g1> [X2X]": "[X2X] <g1>hasse</g1> ich", "new": "neu"}
    assert files.texts("a.xlf", text) == list(german)
    review = 'state="needs-review-translation" state-qualifier="mt-suggestion"'
    assert files.rewrite("a.xlf", text, german, target="de") == (
        text.replace(
            "</ph></source>",
            f'</ph></source>\n    <target {review}><ph id="n">%s</ph> <g id="b">hasse</g> ich</target>',
        )
        .replace('<target state="new">new', f"<target {review}>neu")
        .replace("'plaintext'>", "'plaintext' target-language=\"de\">")
    )
    unit = find(files.rewrite("a.xlf", text, german, result=RISKY), "trans-unit")[0]
    assert [etree.QName(child).localname for child in unit] == ["source", "target", "note"] and unit[
        2
    ].text == NOTE


def test_xliff_2(files):
    text = xliff2(
        '<unit id="u"><originalData/><segment><source>one</source>'
        "</segment><segment><source>two</source><target/></segment></unit>"
    )
    output = files.rewrite("a.xlf", text, files.shout, target="de", result=RISKY)
    (unit,) = find(output, "unit")
    assert [etree.QName(child).localname for child in unit] == ["notes", "originalData", "segment", "segment"]
    assert [(segment.get("subState"), segment[1].text) for segment in unit[2:]] == [
        ("emotrans:needs-review", text) for text in ("ONE", "TWO")
    ]
    assert files.open("a.xlf", output).target == "de"


def test_codes_have_the_same_number_on_both_sides(files):
    text = xliff1(
        '<trans-unit id="1"><source><x id="a"/> hit <x id="b"/></source>'
        '<target><x id="b"/> von <x id="a"/></target></trans-unit>'
    )
    (unit,) = files.open("a.xlf", text, task="check").units()
    assert (unit.text, unit.translation) == ("[X1X] hit [X2X]", "[X2X] von [X1X]")


def test_icu_plurals_keep_their_syntax(files):
    source = '{n, plural, =0 {nothing} other {<x id="START_B"/># items<x id="CLOSE_B"/> for {name}}} left'
    output = files.rewrite(
        "a.xlf", xliff1(f'<trans-unit id="1"><source>{source}</source></trans-unit>'), files.shout
    )
    assert (
        '>{n, plural, =0 {NOTHING} other {<x id="START_B"/>'
        '# ITEMS<x id="CLOSE_B"/> FOR {NAME}}} LEFT</target>' in output
    )


def test_tmx(files):
    text = tmx(
        f"<tu>{variant('EN-us', 'one')}{variant('fr', 'un')}</tu>"
        f"<tu>{variant('en', 'two')}{variant('de-DE', 'zwei')}</tu>"
    )
    output = files.rewrite("a.tmx", text, {"one": "eins"}, target="de", result=RISKY)
    added = find(output, "tuv")[2]
    assert [child.text for child in added] == [f"emotrans: {NOTE}", "needs-review", "eins"]
    assert [unit.translation for unit in files.open("a.tmx", output, task="check", target="de").units()] == [
        "eins",
        "zwei",
    ]
    with pytest.raises(InputError, match="en, fr, de; name the two"):
        files.texts("a.tmx", text, task="check", target=None)


@pytest.mark.parametrize("encoding", ["utf-16", "gb18030", "big5"])
def test_xml_is_written_as_utf8(files, encoding):
    text = xliff1('<trans-unit id="1"><source>太差了</source></trans-unit>').replace(
        "'?>", f"' encoding='{encoding}'?>"
    )
    assert find(files.rewrite("a.xlf", text.encode(encoding)), "target")[0].text == "太差了"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('<!DOCTYPE x [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><xliff>&b;</xliff>', "never expanded"),
        ('<!DOCTYPE x [<!ENTITY a SYSTEM "secret.txt">]><xliff>&a;</xliff>', "never expanded"),
        ('<!DOCTYPE x SYSTEM "outside.dtd"><xliff>&a;</xliff>', "never expanded"),
        ("<xliff>" + "<group>" * 200, "nested more than"),
        (xliff1("")[:-9], "not well-formed"),
        ("<html/>", "not an XLIFF"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_xml_is_refused(files, text, message):
    with pytest.raises(InputError, match=message):
        files.texts("a.xlf", text)
