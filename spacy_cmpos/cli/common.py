"""Options and output that several commands share."""

import re
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from spacy_cmpos.corpus.post import Problem, Reading, refuse

if TYPE_CHECKING:
    from rich.text import Text

_INPUT = "Reading"
Format = Annotated[
    str | None,
    typer.Option(
        "--format",
        help="text, csv, tsv, jsonl, columns, conllu, slashed or spacy. Guessed if not given.",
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
    typer.Option(
        help="jsonl, csv, conllu, columns, slashed, spacy or html. By default, by suffix."
    ),
]
TagMap = Annotated[
    str | None, typer.Option(help="The corpus's tags as UPOS: a file, or a built-in map's name.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def printable(text: str) -> str:
    """Users' text must not drive the terminal."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def say(message: str) -> None:
    print(printable(message), file=sys.stderr)


def _warn(problem: Problem) -> None:
    say(f"warning: {problem}")


def make_reading(
    format: str | None,
    columns: str | None,
    encoding: str,
    xpos: bool = False,
    strict: bool = False,
    text_column: str | None = None,
) -> Reading:
    return Reading(format, columns, encoding, xpos, text_column, refuse if strict else _warn)


def print_table(
    headings: Sequence[str], rows: Iterable[Sequence["str | Text"]], labels: int = 1
) -> None:
    """The first `labels` columns are text, and the rest are figures."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for place, heading in enumerate(headings):
        table.add_column(heading, justify="left" if place < labels else "right", overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(cell)) if isinstance(cell, str) else cell for cell in row))
    Console().print(table, "")
