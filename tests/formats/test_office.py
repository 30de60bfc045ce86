import datetime
import io
import zipfile

import docx
import openpyxl
import pytest
from docx.oxml import parse_xml
from hypothesis import strategies as st
from openpyxl.chart import BarChart, Reference
from openpyxl.styles import Font

from emotrans import InputError
from emotrans.formats import limits

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def saved(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


def parts(data):
    archive = zipfile.ZipFile(io.BytesIO(data))
    return {name: archive.read(name) for name in archive.namelist()}


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def values(data, sheet):
    return [list(row) for row in openpyxl.load_workbook(io.BytesIO(data))[sheet].values]


def with_xml(*paragraphs):
    document = docx.Document()
    for content in paragraphs:
        document.element.body.insert(len(document.element.body) - 1, parse_xml(f"<w:p {W}>{content}</w:p>"))
    return saved(document)


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def field(instruction, *result):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>{instruction}</w:instrText></w:r>{separate}{''.join(result)}{end}"


def test_cells_keep_their_values_and_types(files, for_all):
    other = st.sampled_from([None, "007", 7, 1.5, True, "=A1+1", datetime.datetime(2024, 1, 2), " <&> "])

    @for_all(st.lists(st.tuples(other, files.words, other).map(list), min_size=1, max_size=4))
    def _(rows):
        data = saved(workbook(Data=[["a", "text", "b"], *rows]))
        written = values(files.rewrite("a.xlsx", data, column="text"), "Data")[1:]
        assert [row[:3] for row in written] == rows
        assert [row[3:9] for row in written] == [
            [row[1], "negative", "anger", 0.8, "太差 / 差", 0.25] for row in rows
        ]


def test_a_real_workbook(files):
    book = workbook(
        Totals=[["n"], [3]],
        Reviews=[["March reviews"], [], ["id", "评论"], [1, "太差了"], [], [2, "好", None, "aside"]],
    )
    chart = BarChart()
    chart.add_data(Reference(book["Totals"], min_col=1, min_row=1, max_row=2))
    book["Totals"].add_chart(chart)
    book["Reviews"]["B3"].font = book["Reviews"]["F4"].font = book["Reviews"]["Z4"].font = Font(bold=True)
    data = saved(book)
    output = files.rewrite("a.xlsx", data, {"太差了": "=HYPERLINK(1)"}, column="评论")
    assert [name for name, part in parts(output).items() if part != parts(data)[name]] == [
        "xl/worksheets/sheet2.xml"
    ]
    sheet = openpyxl.load_workbook(io.BytesIO(output))["Reviews"]
    assert (sheet["E3"].value, sheet["E3"].font.bold, sheet["D6"].value) == ("translation", True, "aside")
    assert (sheet["E4"].value, sheet["E4"].data_type, sheet["F4"].value) == ("=HYPERLINK(1)", "s", "negative")


def test_an_ambiguous_sheet_gets_the_choices(files):
    data = saved(workbook(May=[["text"], ["太差了"]], Empty=[], June=[["text"], ["很好"]]))
    with pytest.raises(InputError, match="Choose from May, June with --sheet"):
        files.texts("a.xlsx", data)
    assert files.texts("a.xlsx", data, sheet="june") == ["很好"]
    notes = [["About this file"], ["Exported on Monday."]]
    assert files.texts("a.xlsx", saved(workbook(Notes=notes, May=[["text"], ["太差了"]]))) == ["太差了"]
    with pytest.raises(InputError, match="no sheet 'July'"):
        files.texts("a.xlsx", data, sheet="July")


def test_formatting_stays_on_its_words(files, for_all):
    runs = st.lists(
        st.tuples(files.words.map("w <{}&".format), st.booleans(), st.booleans()), min_size=1, max_size=4
    )
    document = docx.Document()

    def letters(data):
        paragraph = docx.Document(io.BytesIO(data)).paragraphs[0]
        return [
            (letter, bool(run.bold), bool(run.italic))
            for run in paragraph.runs
            for letter in run.text.upper()
        ]

    @for_all(runs)
    def _(example):
        document.element.body.clear_content()
        paragraph = document.add_paragraph()
        for text, bold, italic in example:
            added = paragraph.add_run(text)
            added.bold, added.italic = bold or None, italic or None
        data = saved(document)
        assert parts(files.rewrite("a.docx", data)) == parts(data)
        output = files.rewrite("a.docx", data, files.shout)
        assert letters(output) == letters(data) and b">w " not in parts(output)["word/document.xml"]


def test_a_paragraph_is_one_sentence(files):
    never = (
        run("ne", "<w:b/>") + '<w:proofErr w:type="spellStart"/>' + run("ver", '<w:b/><w:lang w:val="en"/>')
    )
    link = f'<w:hyperlink w:anchor="x">{run("this shop", "<w:u/>")}</w:hyperlink>'
    content = run("I will ") + never + run(" forgive ") + link + run(".")
    translation = {
        "I will <g1>never</g1> forgive <g2>this shop</g2>.": "<g2>Dem Laden</g2> verzeihe ich <g1>nie</g1>."
    }
    (paragraph,) = docx.Document(
        io.BytesIO(files.rewrite("a.docx", with_xml(content), translation))
    ).paragraphs
    assert paragraph.text == "Dem Laden verzeihe ich nie."
    assert [run.text for run in paragraph.runs if run.bold] == ["nie"]
    assert [(link.text, link.fragment) for link in paragraph.hyperlinks] == [("Dem Laden", "x")]


def test_fields_code_deletions_and_text_boxes(files):
    deleted = '<w:del w:id="1"><w:r><w:delText>old</w:delText></w:r></w:del>'
    box = f"<w:pict><w:txbxContent><w:p>{run('inner')}</w:p></w:txbxContent></w:pict>"
    data = with_xml(
        run("page ") + field("PAGE", run("iv")) + run(" of ") + field('HYPERLINK "x"', run("the guide")),
        run("call ") + run("print", '<w:rFonts w:ascii="Consolas"/>') + deleted,
        run("outer") + f"<w:r><w:tab/>{box}</w:r>",
    )
    assert files.texts("a.docx", data) == [
        "page [X1X] of <g2>the guide</g2>",
        "call <g1>[X2X]</g1><x3/>",
        "inner",
        "outer<br x1/><x2/>",
    ]
    body = docx.Document(io.BytesIO(files.rewrite("a.docx", data, files.shout))).element.body
    texts = body.xpath(".//w:t/text() | .//w:instrText/text() | .//w:delText/text()")
    assert "|".join(texts) == 'PAGE |PAGE|iv| OF |HYPERLINK "x"|THE GUIDE|CALL |print|old|OUTER|INNER'


def test_tables_and_headers_are_translated(files):
    document = docx.Document()
    document.add_table(1, 2).cell(0, 1).text = "cell"
    document.sections[0].header.paragraphs[0].text = "header"
    written = docx.Document(io.BytesIO(files.rewrite("a.docx", saved(document), files.shout)))
    assert (written.tables[0].cell(0, 1).text, written.sections[0].header.paragraphs[0].text) == (
        "CELL",
        "HEADER",
    )


def test_bad_archives_are_refused(files, monkeypatch):
    data = saved(workbook(Data=[["text"]]))
    for name, broken in [("a.xlsx", b"id,text"), ("a.xlsx", data[:-99]), ("a.docx", data)]:
        with pytest.raises(InputError, match="not a readable"):
            files.texts(name, broken)
    monkeypatch.setattr(limits, "UNZIPPED_SIZE", 2000)
    with pytest.raises(InputError, match="unzips to more"):
        files.texts("a.xlsx", data)


def test_a_sheet_is_chosen_by_name_and_else_by_number(files):
    data = saved(workbook(**{name: [["text"], [f"sheet {name}"]] for name in ("May", "June", "1")}))
    assert [files.texts("a.xlsx", data, sheet=sheet) for sheet in "21"] == [["sheet June"], ["sheet 1"]]
