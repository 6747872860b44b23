"""Options that several commands share."""

from typing import Annotated

import typer

from spacy_cmpos.corpus.formats.table import INPUT_FORMATS, OUTPUT_FORMATS
from spacy_cmpos.corpus.post import Problem, ReadOptions, refuse
from spacy_cmpos.display.terminal import say

_INPUT = "Reading"
Format = Annotated[
    str | None,
    typer.Option(
        "--format",
        help=f"One of {', '.join(INPUT_FORMATS)}. Guessed if not given.",
        rich_help_panel=_INPUT,
    ),
]
Columns = Annotated[
    str | None,
    typer.Option(help="A column file's layout, such as token,lang,tag.", rich_help_panel=_INPUT),
]
Encoding = Annotated[str, typer.Option(help="The input's encoding.", rich_help_panel=_INPUT)]
Xpos = Annotated[
    bool, typer.Option("--xpos", help="Take CoNLL-U's XPOS as the tag.", rich_help_panel=_INPUT)
]
Strict = Annotated[
    bool, typer.Option("--strict", help="Stop at a row that is unusable.", rich_help_panel=_INPUT)
]
OutputFormat = Annotated[
    str | None,
    typer.Option(help=f"One of {', '.join(OUTPUT_FORMATS)}. By default, by suffix."),
]
TagMap = Annotated[
    str | None, typer.Option(help="The corpus's tags as UPOS: a file, or a built-in map's name.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def _warn(problem: Problem) -> None:
    say(f"warning: {problem}")


def read_options(
    format: str | None,
    columns: str | None,
    encoding: str,
    xpos: bool = False,
    strict: bool = False,
    text_column: str | None = None,
) -> ReadOptions:
    return ReadOptions(format, columns, encoding, xpos, text_column, refuse if strict else _warn)
