"""Options and steps that several commands share."""

import logging
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from spacy_cmpos.corpus.formats.opening import open_posts
from spacy_cmpos.corpus.formats.table import INPUT_FORMATS, OUTPUT_FORMATS
from spacy_cmpos.corpus.post import Post, Problem, ReadOptions, SetAside, refuse
from spacy_cmpos.display.terminal import say
from spacy_cmpos.errors import CmposError
from spacy_cmpos.support.files import STANDARD_STREAM
from spacy_cmpos.support.replacing import writing

MAX_WARNINGS = 10


def _reading(help: str, *names: str) -> typer.models.OptionInfo:
    return typer.Option(*names, help=help, rich_help_panel="Reading")


Format = Annotated[
    str | None, _reading(f"One of {', '.join(INPUT_FORMATS)}. By default, by suffix.", "--format")
]
Columns = Annotated[str | None, _reading("A column file's layout, such as token,lang,tag.")]
Encoding = Annotated[str, _reading("The input's encoding.")]
Xpos = Annotated[bool, _reading("Take CoNLL-U's XPOS as the tag.", "--xpos")]
Strict = Annotated[bool, _reading("Stop at a corpus's row that is unusable.", "--strict")]
TextColumn = Annotated[
    str | None, _reading("The column or field that holds the text, such as body or snippet.text.")
]
Sheet = Annotated[str | None, _reading("The workbook's sheet, if not the first.")]
BadRows = Annotated[Path | None, _reading("Set rows that cannot be read aside in this file.")]
OutputFormat = Annotated[
    str | None, typer.Option(help=f"One of {', '.join(OUTPUT_FORMATS)}. By default, by suffix.")
]
TagMap = Annotated[
    str | None, typer.Option(help="The corpus's tags as UPOS: a file, or a built-in map's name.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Report = Annotated[Path | None, typer.Option(help="Also write this HTML page.")]
File = Annotated[Path | None, typer.Argument(help="Standard input if not given.")]
Model = Annotated[str, typer.Option(help="A folder, an installed model, default or rules.")]
Lexicon = Annotated[
    Path | None, typer.Option(help="Rows of word, tag and perhaps language, to fix tags.")
]
Languages = Annotated[
    str | None, typer.Option(help="The Indian languages to choose from, such as hi,bn.")
]
Jobs = Annotated[int, typer.Option(min=1, help="How many processes to use.")]


def _warn(problem: Problem) -> None:
    say(f"warning: {problem}")


def read_options(
    format: str | None, columns: str | None, encoding: str, xpos: bool = False, strict: bool = False
) -> ReadOptions:
    return ReadOptions(format, columns, encoding, xpos, report=refuse if strict else _warn)


class Input(NamedTuple):
    posts: Iterable[Post]
    format: str = "text"
    text_field: str = "text"
    field_types: dict[str, Any] | None = None
    is_export: bool = False  # Whether its records have other fields than the text.


def open_input(file: Path | None, options: ReadOptions) -> Input:
    """Open posts to tag, and say what was taken for granted."""
    if not file and sys.stdin.isatty():
        raise CmposError("give a file, or pipe posts in")
    opened = open_posts(file or STANDARD_STREAM, options)
    first = list(islice(opened.posts, 1))  # Its reader then knows the fields.
    name, field = opened.format.name, opened.file.text_field
    column = field and not options.text_column and name not in ("text", "whatsapp")
    if opened.inferred or column:
        how = "text, one post a line" if name == "text" else name
        taken = f", with the text in {field!r} (see --text-column)" if column else " (see --format)"
        logging.getLogger("spacy_cmpos").info(f"reading {file or 'standard input'} as {how}{taken}")
    is_export = any(len(post.fields) > 1 for post in first)
    return Input(
        chain(first, opened.posts), name, field or "text", opened.file.field_types, is_export
    )


def files_in_use(file: Path | None, model: str, *others: Path | None) -> list[Path]:
    """What a command reads, and so must not write over."""
    parts = [*Path(model).glob("*.*"), *Path(model).glob("*/model.bin")]
    return [*([file] if file else []), *parts, *filter(None, others)]


@contextmanager
def setting_aside(target: Path | None, in_use: list[Path]) -> Iterator[SetAside | None]:
    """Bad rows are written as they stood, under their header, to be mended and run again."""
    count = 0
    with ExitStack() as stack:
        stream = stack.enter_context(writing(target, in_use)) if target else None

        def set_aside(problem: Problem, row: str, header: str) -> None:
            nonlocal count
            text = (header if count == 0 else "") + row + "\n" * (row[-1:] not in "\r\n")
            assert stream
            stream.write(text.encode("utf-8", "surrogateescape"))
            count += 1
            if count <= MAX_WARNINGS:
                _warn(problem)

        yield set_aside if target else None
    if count:
        say(f"warning: set {count:,} bad {'row' if count == 1 else 'rows'} aside in {target}")
