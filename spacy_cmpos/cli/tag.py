"""`cmpos tag`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from spacy_cmpos.cli import common
from spacy_cmpos.corpus.formats.output import output_format as choose_format
from spacy_cmpos.corpus.formats.output import prepared
from spacy_cmpos.corpus.formats.table import Format
from spacy_cmpos.corpus.post import Post
from spacy_cmpos.display.colours import language_colour, pos_colour
from spacy_cmpos.display.terminal import print_table
from spacy_cmpos.errors import CmposError
from spacy_cmpos.support.files import STANDARD_STREAM
from spacy_cmpos.support.replacing import writing
from spacy_cmpos.text.batch import Batch
from spacy_cmpos.text.columns import CONFIDENCE, LANG, POS, TAG, TEXT, output_columns


def tag(
    file: common.File = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Standard output if not given.")
    ] = None,
    text: Annotated[str | None, typer.Option(help="Tag this text, and print a table.")] = None,
    per_token: Annotated[
        bool, typer.Option("--per-token", help="Write a row for each token, not for each post.")
    ] = False,
    model: common.Model = "default",
    lexicon: common.Lexicon = None,
    languages: common.Languages = None,
    confidence: Annotated[
        bool, typer.Option("--confidence", help="Add each tag's probability.")
    ] = False,
    least_confident: Annotated[
        int | None, typer.Option(min=1, help="Write only so many of the most doubtful posts.")
    ] = None,
    jobs: common.Jobs = 1,
    output_format: common.OutputFormat = None,
    text_column: common.TextColumn = None,
    format: common.Format = None,
    columns: common.Columns = None,
    encoding: common.Encoding = "utf-8",
    sheet: common.Sheet = None,
    bad_rows: common.BadRows = None,
    strict: common.Strict = False,
) -> None:
    """Tag posts, or the tokens of a corpus."""
    from spacy_cmpos.runtime.pipeline import ModelChoice

    choice = ModelChoice.of(model, lexicon, languages, output_columns(confidence=confidence))
    if text is not None and file:
        raise CmposError("give a file or --text, not both")
    if text is not None and not (output or output_format or per_token):
        shown = [TEXT, LANG, TAG, POS, *[CONFIDENCE] * confidence]
        _print_tokens(choice.load().run([Post(text=text)], shown), shown)
        return
    from spacy_cmpos.runtime.doubt import most_doubtful
    from spacy_cmpos.runtime.streams import map_batches

    if least_confident and output and output.is_file() and output.stat().st_size:
        raise CmposError(f"{output} exists and may hold corrections; name a new file, or delete it")
    if bad_rows and output and bad_rows.resolve() == output.resolve():
        raise CmposError("--bad-rows and --output need a file each")
    in_use = common.files_in_use(
        file or (STANDARD_STREAM if text is None else None), model, lexicon
    )
    with common.setting_aside(bad_rows, in_use) as set_aside, writing(output, in_use) as stream:
        options = common.read_options(format, columns, encoding, strict=strict)
        options = replace(options, text_column=text_column, sheet=sheet, set_aside=set_aside)
        read = common.open_input(file, options) if text is None else common.Input([Post(text=text)])
        written = _output_format(read, output_format, output, per_token, bool(least_confident))
        writer = written.make_writer(
            choice.columns, per_token=per_token, text_field=read.text_field
        )
        if per_token and not writer.has_rows_for_tokens:
            raise CmposError(f"--per-token needs a table format, such as csv, not {written.name}")
        if confidence and not writer.holds_any_column:
            raise CmposError(f"{written.name} has no place for --confidence; write a table")
        posts = read.posts
        if least_confident:
            posts = most_doubtful(posts, choice, least_confident, jobs)
        writer, posts = prepared(writer, posts, read.field_types)
        writer.write(map_batches(posts, choice, writer.render, jobs), stream)


def _output_format(
    read: common.Input, name: str | None, output: Path | None, per_token: bool, to_correct: bool
) -> Format:
    if per_token:
        return choose_format(name, output, "csv", as_table=True)
    if to_correct:
        return choose_format(name, output, "columns", as_table=False)
    default = read.format if read.format in ("columns", "conllu") else "jsonl"
    return choose_format(name, output, default, as_table=read.is_export)


def _print_tokens(batch: Batch, names: Sequence[str]) -> None:
    from rich.text import Text

    cells = {name: batch[name].map(_shown).tolist() for name in names}
    cells[LANG] = [Text(label, f"bold {language_colour(label)}") for label in cells[LANG]]
    pairs = zip(cells[TAG], cells[POS], strict=True)
    cells[TAG] = [Text(label, f"black on {pos_colour(pos)}") for label, pos in pairs]
    print_table(["token", *names[1:]], zip(*cells.values(), strict=True), labels=4)


def _shown(value: str | float | None) -> str:
    return f"{value:.2f}" if isinstance(value, float) else value or ""
