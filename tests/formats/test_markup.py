import html5lib
import pytest
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from emotrans import InputError

MARKDOWN = """---
title: front matter
---

# a *heading* {#anchor}

> 1. a quoted **list
>    item** with `code` and <https://example.com>
>
> [!NOTE]
> an alert

- [x] done[^1] at $x_1$

| name | a \\| b |
|:-----|-------:|
| [link](u "title") | 12 |

![a cat](cat.png)

```python
print("code")
```

    indented code

<p align="center">some <b>html</b></p>

see [the guide] or press <kbd>enter</kbd>

[the guide]: https://example.com/guide
[^1]: 脚注a
"""


def tree(page):
    """Return the elements and the text of a page as an independent parser reads it."""
    root = html5lib.parse(page, namespaceHTMLElements=False)
    elements = [
        (element.tag, element.attrib, "".join("".join(element.itertext()).upper().split()))
        for element in root.iter()
    ]
    return elements, " ".join("".join(root.itertext()).split())


def rendered(markdown):
    return tree(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(markdown))


def nested(words, wrappers):
    return st.recursive(
        words,
        lambda inner: (
            st.builds(str.format, st.sampled_from(wrappers), inner)
            | st.lists(inner, min_size=2, max_size=3).map(" ".join)
        ),
        max_leaves=6,
    )


def test_html_keeps_its_tree(files, for_all):
    wrappers = [
        "<b>{}</b>",
        "<a href='/x?a=1&amp;b=2'>{}</a>",
        "<p>{}",
        "<div class=a>{}</div>\r\n",
        "{}<br>",
        "&lt;{}&gt;&nbsp;",
        "<!-- 1 -->{}",
        "{}</i>",
    ]

    @for_all(nested(files.words, wrappers))
    def _(page):
        assert files.rewrite("a.html", page) == page
        elements, text = tree(files.rewrite("a.html", page, files.shout))
        assert elements == tree(page)[0] and text == text.upper()


def test_any_text_is_html_and_markdown(files, for_all):
    @for_all(
        st.lists(
            st.sampled_from([*"<>/=\"'&*_`[]()!#|-\\$ \t\n", "a", "<a", "<pre>", "\n\n", "\r\n", "1. ", "好"])
        ).map("".join)
    )
    def _(text):
        assert files.rewrite("a.html", text) == files.rewrite("a.md", text) == text


def test_a_sentence_with_inline_markup_is_one_unit(files):
    page = (
        "<p>I will <em><b>never</b></em> forgive\n"
        '  <a href="/x?a=1&amp;b=2">this shop</a> &amp; its staff.</p>'
    )
    german = {
        (
            "I will <g1><g2>never</g2></g1> forgive <g3>this shop</g3> & its staff."
        ): "<g3>Dem Laden</g3> & Personal verzeihe ich <g1><g2>nie</g2></g1>."
    }
    assert (
        files.rewrite("a.html", page, german)
        == '<p><a href="/x?a=1&amp;b=2">Dem Laden</a> &amp; Personal verzeihe ich <em><b>nie</b></em>.</p>'
    )


def test_what_html_keeps_and_translates(files):
    page = (
        '<html lang="zh"><meta charset="gbk"><title>{t}</title>'
        '<script>if (a<b) x("<p>no")</script><style>p{{}}</style>'
        '<p title="{t}">{t} <code>keep</code> <img src=a.png alt="{t}">'
        ' <span translate="no">keep <b>it</b></span>'
        "<pre>keep</pre><ul><li class='x notranslate'>keep<li>{t}</ul><textarea>keep</textarea></html>"
    )
    output = files.rewrite("a.html", page.format(t="太差a").encode("gbk"), files.shout)
    assert output == page.format(t="太差A").replace("gbk", "utf-8").replace('"zh"', '"en"')


def test_links_in_a_row_are_not_a_sentence(files):
    assert files.texts("a.html", "<a>Home</a> | <a>About</a>") == ["<g1>Home</g1> | <br x2/><g3>About</g3>"]


def test_translations_stay_text(files):
    page = files.rewrite("a.html", '<p title="x">x</p>', lambda _: files.awkward)
    assert tree(page)[1] == files.awkward and tree(page)[0][-1][:2] == ("p", {"title": files.awkward})


@pytest.mark.parametrize("shape", ["x", "# x", "> - x", "| x |\n|---|", "x x x\nx"])
@pytest.mark.parametrize("start", ["", "- ", "1. ", "# ", "> ", "``` ", "[a]: "])
def test_translations_stay_text_in_markdown(files, shape, start):
    words = start + files.awkward + " - 1. # + = *" * 6 + " #"
    elements, text = rendered(files.rewrite("a.md", shape, lambda _: words))
    assert text == words and [tag for tag, *_ in elements] == [tag for tag, *_ in rendered(shape)[0]]


def test_markdown_keeps_its_tree(files, for_all):
    inline = nested(
        files.words,
        [
            "*{}*",
            "**{}**",
            "_{}_",
            "~~{}~~",
            "[{}](/u)",
            "`C` {}",
            "{}\nso",
            "{}  \nso",
            "\\*{}&copy;",
            "<u>{}</u>",
        ],
    )

    def block(shape, text):
        first, rest = shape
        return first + text.replace("\n", rest)

    shapes = [("", "\n"), ("> ", "\n> "), ("- ", "\n  "), ("> 1. ", "\n>    "), ("## ", " ")]

    @for_all(
        st.tuples(
            st.lists(st.builds(block, st.sampled_from(shapes), inline), max_size=3),
            st.sampled_from(["\n", "\r\n"]),
        )
    )
    def _(example):
        markdown = "\n\n".join(example[0]).replace("\n", example[1])
        assert files.rewrite("a.md", markdown) == markdown
        assert rendered(files.rewrite("a.md", markdown, files.shout))[0] == rendered(markdown)[0]


def test_what_markdown_keeps_and_translates(files):
    expected = MARKDOWN.replace("list\n>    item", "list item").replace(
        "see [the guide]", "see [THE GUIDE][the guide]"
    )
    for words in [
        "a *heading*",
        "a quoted **list item** with",
        " and ",
        "an alert",
        "done",
        " at ",
        "name",
        "a \\| b",
        "link",
        "a cat",
        "some ",
        "html",
        "see ",
        " or press ",
        "脚注a",
    ]:
        expected = expected.replace(words, words.upper())
    assert files.rewrite("a.md", MARKDOWN, files.shout) == expected


@pytest.mark.parametrize(
    ("source", "translation", "written"),
    [
        ("_never_ again", "我<g1>绝不</g1>再来", "我*绝不*再来"),
        ("**never** again", "<g1>绝不！</g1>再来", "<strong>绝不！</strong>再来"),
        ("**never** again", "so<g1> nie </g1>wieder", "so **nie** wieder"),
        ("snake", "snake_case [泪] a < b", "snake_case [泪] a < b"),
        ("[a](u)", "wow!<g1>a</g1>", "wow\\![a](u)"),
    ],
)
def test_markdown_is_written_plainly_where_it_can_be(files, source, translation, written):
    assert files.rewrite("a.md", source, lambda _: translation) == written


def test_broken_html_in_markdown_loses_no_text(files):
    assert files.rewrite("a.md", "press <kbd>enter</kb now", files.shout) == "PRESS <kbd>enter</kb now"


def test_wrapped_markdown(files):
    assert files.texts("a.md", "我从来\n**没想过** a\nb") == ["我从来<g1>没想过</g1> a b"]
    lines = files.rewrite("a.md", "> - one\n>   two\n", lambda _: "word " * 30).splitlines()
    assert [line[:8] for line in lines] == ["> - word", ">   word", ">   word"] and max(map(len, lines)) <= 60


@pytest.mark.parametrize("opening", [">", "- ", "[", "<b>"])
def test_deep_markdown_is_refused(files, opening):
    with pytest.raises(InputError, match="nested"):
        files.texts("a.md", opening * 5000 + " deep")


def test_a_latin_1_page_is_read_as_a_browser_reads_it(files):
    assert files.texts("a.html", '<meta charset="ISO-8859-1"><p>It’s “naïve”…'.encode("cp1252")) == [
        "It’s “naïve”…"
    ]
