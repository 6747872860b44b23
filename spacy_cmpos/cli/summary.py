"""`cmpos summary`."""

import json
from collections import defaultdict
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from spacy_cmpos.cli import common
from spacy_cmpos.corpus.formats.values import text_of
from spacy_cmpos.corpus.formats.writer import encode
from spacy_cmpos.corpus.post import Post
from spacy_cmpos.errors import CmposError
from spacy_cmpos.support.files import STANDARD_STREAM
from spacy_cmpos.support.replacing import writing
from spacy_cmpos.text.batch import Batch


def summary(
    file: common.File = None,
    by: Annotated[
        str | None, typer.Option(help="Also summarise each value of this column.")
    ] = None,
    mentioning: Annotated[
        Path | None,
        typer.Option(help="Also summarise each topic of this list of topics and aliases."),
    ] = None,
    top: Annotated[int, typer.Option(min=1, help="How many entries each list has.")] = 15,
    as_json: common.AsJson = False,
    report: common.Report = None,
    model: common.Model = "default",
    lexicon: common.Lexicon = None,
    languages: common.Languages = None,
    jobs: common.Jobs = 1,
    text_column: common.TextColumn = None,
    format: common.Format = None,
    columns: common.Columns = None,
    encoding: common.Encoding = "utf-8",
    sheet: common.Sheet = None,
    bad_rows: common.BadRows = None,
) -> None:
    """Count the languages, the code-switching and the commonest words of posts or a corpus."""
    from spacy_cmpos.runtime.pipeline import ModelChoice
    from spacy_cmpos.runtime.streams import map_batches
    from spacy_cmpos.summary.figures import figures
    from spacy_cmpos.summary.tally import Grouping, Tallies, Tally, tally_batch
    from spacy_cmpos.summary.topics import Topics
    from spacy_cmpos.summary.views import print_summary, summary_page

    if by and mentioning:
        raise CmposError("give --by or --mentioning, not both")
    grouping: Grouping | None = partial(_by_column, by) if by else None
    tallies = Tallies()
    if mentioning:
        topics = Topics(mentioning)
        grouping = topics.posts_by_topic
        tallies.add({name: Tally() for name in topics.names})
    choice = replace(ModelChoice.of(model, lexicon, languages), keep_tags=True)
    in_use = common.files_in_use(file or STANDARD_STREAM, model, lexicon, mentioning)
    with (
        common.setting_aside(bad_rows, in_use) as set_aside,
        writing(report, in_use) if report else nullcontext() as page,
    ):
        options = common.read_options(format, columns, encoding)
        options = replace(options, text_column=text_column, sheet=sheet, set_aside=set_aside)
        posts = common.open_input(file, options).posts
        for found in map_batches(posts, choice, partial(tally_batch, grouping), jobs):
            tallies.add(found)
        result: dict[str, Any] = figures(tallies, top)
        if page:
            page.write(encode(summary_page(file.name if file else "posts", result, tallies)))
    if as_json:
        print(json.dumps(result, ensure_ascii=False, indent=2))
    else:
        print_summary(result)


def _by_column(column: str, posts: list[Post], batch: Batch) -> dict[str, list[int]]:
    groups, faults = defaultdict(list), []
    for number, post in enumerate(posts):
        try:
            value = text_of(post.fields, column).strip()
        except CmposError as error:  # Some JSON records may lack the field, but not all.
            faults.append(error)
            value = ""
        groups[value or "(blank)"].append(number)
    if len(faults) == len(posts) and not batch.first_post:
        raise CmposError(str(faults[0]).replace("--text-column", "one of them for --by"))
    return groups
