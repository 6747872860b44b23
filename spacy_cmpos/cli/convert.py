"""`cmpos convert`."""

from pathlib import Path
from typing import Annotated

import typer

from spacy_cmpos.cli import common
from spacy_cmpos.corpus.formats.opening import corpus_files
from spacy_cmpos.corpus.formats.output import output_format as choose_format
from spacy_cmpos.corpus.formats.output import write_corpus
from spacy_cmpos.corpus.gold import with_upos
from spacy_cmpos.support.replacing import writing


def convert(
    source: Annotated[Path, typer.Argument(help="A corpus, or - for standard input.")],
    target: Annotated[Path, typer.Argument(help="The file to write, or - for standard output.")],
    output_format: common.OutputFormat = None,
    tag_map: common.TagMap = None,
    format: common.Format = None,
    columns: common.Columns = None,
    encoding: common.Encoding = "utf-8",
    xpos: common.Xpos = False,
    strict: common.Strict = False,
) -> None:
    """Write a corpus in another format. Raw text is tokenized."""
    options = common.read_options(format, columns, encoding, xpos, strict)
    files = corpus_files(source)
    posts = [post for file in files for post in common.open_input(file, options).posts]
    is_export = any(len(post.fields) > 1 for post in posts)
    written = choose_format(output_format, target, "columns", as_table=is_export)
    for post in posts:
        post.blank_lines = (0, 1)
    # CoNLL-U rows already have both tag columns.
    with_upos(
        [post for post in posts if not (post.conllu_rows and written.name == "conllu")], tag_map
    )
    with writing(target, files) as stream:
        write_corpus(written, posts, stream)
