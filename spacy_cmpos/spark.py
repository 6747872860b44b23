"""Tagging a Spark DataFrame. Needs the `spark` extra, and this package on every worker."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import pandas as pd
from pyspark.sql import DataFrame
from pyspark.sql.functions import from_json, pandas_udf

from spacy_cmpos.corpus.formats.jsonl import token_lists
from spacy_cmpos.corpus.post import Post
from spacy_cmpos.errors import CmposError
from spacy_cmpos.runtime.pipeline import ModelChoice, shared_pipeline
from spacy_cmpos.support.batching import batched
from spacy_cmpos.text.columns import COLUMNS

_TYPES = {str: "string", int: "int", float: "double"}


def add_tokens(
    frame: DataFrame,
    text_column: str = "text",
    *,
    model: str | Path = "default",
    lexicon: str | Path | None = None,
    languages: Sequence[str] | None = None,
) -> DataFrame:
    """Add the `tokens` that `cmpos tag` writes to JSONL. A null text has no tokens.

    Each worker loads the model once, so `model` and `lexicon` must be paths that it can read.
    """
    names = [name.casefold() for name in frame.columns]
    if text_column.casefold() not in names:
        raise CmposError(f"no column {text_column!r} among {frame.columns}")
    if "tokens" in names:
        raise CmposError('the frame has a column "tokens", which tagging would replace; rename it')
    choice = ModelChoice.of(model, lexicon, languages)

    # One JSON string a row crosses to the JVM far faster than nested Python objects.
    @pandas_udf("string")
    def tag(texts: pd.Series) -> pd.Series:
        posts = [Post(text=text) for text in texts.fillna("")]
        return pd.Series(list(_tokens(posts, choice)), dtype=object)

    text = frame[f"`{text_column.replace('`', '``')}`"].cast("string")
    members = ",".join(f"{name}:{_TYPES[COLUMNS[name].type]}" for name in choice.columns)
    return frame.withColumn("tokens", from_json(tag(text), f"array<struct<{members}>>"))


def _tokens(posts: list[Post], choice: ModelChoice) -> Iterator[str]:
    for batch in batched(posts, Post.size):
        yield from token_lists(shared_pipeline(choice).run(batch, choice.columns), choice.columns)
