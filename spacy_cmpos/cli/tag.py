"""`cmpos tag`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from spacy_cmpos.cli import common
from spacy_cmpos.corpus.post import Post
from spacy_cmpos.errors import CmposError
from spacy_cmpos.files import STANDARD_STREAM, writing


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
    from spacy_cmpos import streaming
    from spacy_cmpos.components.annotator import ModelChoice
    from spacy_cmpos.corpus.formats import open_posts
    from spacy_cmpos.corpus.output import output_format as choose_format

    choices = tuple(part.strip() for part in languages.split(",")) if languages else None
    choice = ModelChoice(model, lexicon, choices, confidence or bool(least_confident))
    inputs = [
        *Path(model).glob("*.*"),
        *Path(model).glob("*/model.bin"),
        *([lexicon] if lexicon else []),
    ]
    if text is None:
        inputs.append(file or STANDARD_STREAM)
        reading = common.make_reading(format, columns, encoding, False, strict, text_column)
        found, posts = open_posts(inputs[-1], reading)
    elif output or output_format:
        found, posts = "text", iter([Post(text=text)])
    else:
        post = Post(text=text)
        choice.load().annotate([post])
        _print_post(post)
        return
    default = "columns" if least_confident else found if found in ("columns", "conllu") else "jsonl"
    written = choose_format(output_format, output, default)
    if confidence and written not in ("jsonl", "spacy"):
        raise CmposError(f"{written} has no place for --confidence; write JSONL")
    with writing(output, inputs) as stream:
        if least_confident:
            stream.writelines(streaming.doubtful(posts, choice, written, jobs, least_confident))
        else:
            stream.writelines(streaming.tagged(posts, choice, written, jobs))


def _print_post(post: Post) -> None:
    from rich.text import Text

    from spacy_cmpos.corpus.pages import PLAIN_COLOUR, POS_COLOURS, language_colour

    rows = []
    labels = map(post.column, (post.langs, post.tags, post.pos, post.confidence))
    for word, language, label, pos, confidence in zip(post.tokens, *labels, strict=True):
        cells = [
            word,
            Text(language or "", f"bold {language_colour(language)}"),
            Text(label or "", f"black on {POS_COLOURS.get(pos, PLAIN_COLOUR)}"),
            pos or "",
        ]
        rows.append(cells if confidence is None else [*cells, f"{confidence:.2f}"])
    headings = ["token", "lang", "tag", "pos", *(["confidence"] if post.confidence else [])]
    common.print_table(headings, rows, labels=4)
