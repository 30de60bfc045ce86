"""The options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Literal

import typer


class Register(StrEnum):
    """What becomes of swearing."""

    keep = "keep"
    soften = "soften"

    @property
    def choice(self) -> Literal["keep", "soften"]:
        """The value as the API takes it."""
        return "soften" if self is Register.soften else "keep"


Files = Annotated[list[str], typer.Argument(metavar="FILE", help="Files or folders; - is standard input.")]
OutputPath = Annotated[
    str | None,
    typer.Option(
        "--output",
        "-o",
        metavar="PATH",
        help="Write here, not to standard output. A folder for several files.",
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Write one JSON record for each text.")]
Source = Annotated[str, typer.Option("--from", metavar="LANGUAGE", help="The source language, such as zh.")]
Glossary = Annotated[
    Path | None, typer.Option(metavar="FILE", help="A CSV or TSV file of terms and their renderings.")
]
Profanity = Annotated[Register, typer.Option(case_sensitive=False, help="Keep swearing, or soften it.")]
Classifier = Annotated[Path | None, typer.Option(metavar="DIR", help="A classifier that you trained.")]
FormatName = Annotated[
    str | None,
    typer.Option(
        "--format",
        metavar="NAME",
        help="text, markdown, html, docx, srt, vtt, ass, po, xliff, tmx, csv, tsv, xlsx or jsonl. "
        "By default the extension decides.",
    ),
]
Column = Annotated[
    str | None, typer.Option(metavar="NAME", help="Tables: the column with the texts, by name or number.")
]
Sheet = Annotated[
    str | None, typer.Option(metavar="NAME", help="XLSX: the sheet with the texts, by name or number.")
]
Encoding = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Such as cp1252. UTF-8, UTF-16, GB18030 and Big5 are recognised."),
]
Paragraphs = Annotated[
    bool, typer.Option("--paragraphs", help="Text: join hard-wrapped lines into paragraphs.")
]
