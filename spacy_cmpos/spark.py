"""Tagging a Spark DataFrame. Needs the `spark` extra, and this package on every worker."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from pyspark.sql import DataFrame
from pyspark.sql.functions import lit

from spacy_cmpos.corpus.formats.parquet import arrow_array, arrow_tokens
from spacy_cmpos.corpus.formats.records import ADDED_FIELDS
from spacy_cmpos.corpus.post import Post
from spacy_cmpos.errors import CmposError
from spacy_cmpos.runtime.pipeline import ModelChoice, shared_pipeline
from spacy_cmpos.support.batching import batched
from spacy_cmpos.text.columns import COLUMNS, MAIN_LANG

_TEXT = "_cmpos_text"
_TYPES = {str: "string", int: "long", float: "double"}


def add_tokens(
    frame: DataFrame,
    text_column: str = "text",
    *,
    model: str | Path = "default",
    lexicon: str | Path | None = None,
    languages: Sequence[str] | None = None,
) -> DataFrame:
    """Add the `main_lang` and `tokens` that `cmpos tag` writes to JSONL. A null text has no tokens.

    Each worker loads the model once, so `model` and `lexicon` must be paths that it can read.
    """
    names = [name.casefold() for name in frame.columns]
    if text_column.casefold() not in names:
        raise CmposError(f"no column {text_column!r} among {frame.columns}")
    for name in set(ADDED_FIELDS).intersection(names):
        raise CmposError(f"the frame has a column {name!r}, which tagging adds; rename it")
    choice = ModelChoice.of(model, lexicon, languages)

    members = ",".join(
        f"{name}:{_TYPES[COLUMNS[name].type]}"
        for name in choice.columns
        if not COLUMNS[name].per_post
    )

    def tag(batches: Iterator[Any]) -> Iterator[Any]:
        for rows in batches:
            texts = rows.column(_TEXT).to_pylist()
            start, rows = 0, rows.drop_columns([_TEXT])
            for posts in batched((Post(text=text or "") for text in texts), Post.size):
                batch = shared_pipeline(choice).run(posts, choice.columns)
                part, start = rows.slice(start, len(posts)), start + len(posts)
                part = part.append_column(MAIN_LANG, arrow_array(batch[MAIN_LANG], str))
                yield part.append_column("tokens", arrow_tokens(batch, choice.columns))

    text = frame[f"`{text_column.replace('`', '``')}`"].cast("string")
    schema = frame.withColumns(
        {MAIN_LANG: lit(None).cast("string"), "tokens": lit(None).cast(f"array<struct<{members}>>")}
    ).schema
    return frame.withColumn(_TEXT, text).mapInArrow(tag, schema)
