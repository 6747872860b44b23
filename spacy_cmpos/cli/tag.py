"""`cmpos tag`."""

import sys
from collections.abc import Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

import typer

from spacy_cmpos.cli import common
from spacy_cmpos.corpus.formats.choosing import open_posts, output_writer
from spacy_cmpos.corpus.formats.table import FORMATS
from spacy_cmpos.corpus.post import Post
from spacy_cmpos.display.colours import language_colour, pos_colour
from spacy_cmpos.display.terminal import print_table
from spacy_cmpos.errors import CmposError
from spacy_cmpos.support.files import STANDARD_STREAM, writing
from spacy_cmpos.text.batch import Batch
from spacy_cmpos.text.columns import END, LANG, POS, START, TAG, TEXT, output_columns


def tag(
    file: Annotated[Path | None, typer.Argument(help="Standard input if not given.")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Standard output if not given.")
    ] = None,
    text: Annotated[str | None, typer.Option(help="Tag this text, and print a table.")] = None,
    text_column: Annotated[
        str | None, typer.Option(help="The column or field that holds the text.")
    ] = None,
    model: Annotated[
        str, typer.Option(help="A folder, an installed model, default or rules.")
    ] = "default",
    lexicon: Annotated[
        Path | None, typer.Option(help="Rows of word, tag and perhaps language, to fix tags.")
    ] = None,
    languages: Annotated[
        str | None, typer.Option(help="The Indian languages to choose from, such as hi,bn.")
    ] = None,
    confidence: Annotated[
        bool, typer.Option("--confidence", help="Add each tag's probability to JSONL.")
    ] = False,
    least_confident: Annotated[
        int | None, typer.Option(min=1, help="Write only so many of the most doubtful posts.")
    ] = None,
    jobs: Annotated[int, typer.Option(min=1, help="How many processes to use.")] = 1,
    output_format: common.OutputFormat = None,
    format: common.Format = None,
    columns: common.Columns = None,
    encoding: common.Encoding = "utf-8",
    strict: common.Strict = False,
) -> None:
    """Tag posts, or the tokens of a corpus."""
    if text is not None and file:
        raise CmposError("give a file or --text, not both")
    if text is None and not file and sys.stdin.isatty():
        raise CmposError('give a file to tag, or --text "kya scene hai"')
    from spacy_cmpos.runtime.doubt import most_doubtful
    from spacy_cmpos.runtime.pipeline import ModelChoice
    from spacy_cmpos.runtime.streams import map_batches

    choices = tuple(part.strip() for part in languages.split(",")) if languages else None
    choice = ModelChoice(model, lexicon, choices, output_columns(confidence=confidence))
    inputs = [
        *Path(model).glob("*.*"),
        *Path(model).glob("*/model.bin"),
        *([lexicon] if lexicon else []),
    ]
    if text is None:
        inputs.append(file or STANDARD_STREAM)
        options = common.read_options(format, columns, encoding, False, strict, text_column)
        found, posts = open_posts(inputs[-1], options)
    elif output or output_format:
        found, posts = FORMATS["text"], iter([Post(text=text)])
    else:
        _print_tokens(choice.load().run([Post(text=text)], choice.columns), choice.columns)
        return
    default = found.name if found.name in ("columns", "conllu") else "jsonl"
    kind = output_writer(output_format, output, "columns" if least_confident else default)
    if confidence and not kind.holds_any_column:
        raise CmposError("this output format has no place for --confidence; write JSONL")
    with writing(output, inputs) as stream:
        if least_confident:
            posts = iter(most_doubtful(posts, choice, least_confident, jobs))
        first = list(islice(posts, 1))
        writer = kind(choice.columns, list((first or [Post()])[0].record()))
        writer.write(map_batches(chain(first, posts), choice, writer.render, jobs), stream)


def _print_tokens(batch: Batch, columns: Sequence[str]) -> None:
    from rich.text import Text

    cells = {name: batch[name].map(_shown).tolist() for name in columns if name not in (START, END)}
    cells[LANG] = [Text(label, f"bold {language_colour(label)}") for label in cells[LANG]]
    pairs = zip(cells[TAG], cells[POS], strict=True)
    cells[TAG] = [Text(label, f"black on {pos_colour(pos)}") for label, pos in pairs]
    headings = ["token" if name == TEXT else name for name in cells]
    print_table(headings, zip(*cells.values(), strict=True), labels=len(headings))


def _shown(value: str | float | None) -> str:
    return f"{value:.2f}" if isinstance(value, float) else value or ""
