"""Tagging a Spark DataFrame. Needs the `spark` extra, and this package on every worker."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import pandas as pd
from pyspark.sql import DataFrame
from pyspark.sql.functions import from_json, pandas_udf

from spacy_cmpos.batching import batched
from spacy_cmpos.components.annotator import ModelChoice, shared_annotator
from spacy_cmpos.corpus.jsonl import tokens_json
from spacy_cmpos.corpus.post import Post
from spacy_cmpos.errors import CmposError

TOKENS_TYPE = "array<struct<text:string,start:int,end:int,lang:string,tag:string,pos:string>>"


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
    choices = tuple(languages) if languages else None
    choice = ModelChoice(str(model), Path(lexicon) if lexicon else None, choices)

    # One JSON string a row crosses to the JVM far faster than nested Python objects.
    @pandas_udf("string")
    def tag(texts: pd.Series) -> pd.Series:
        posts = [Post(text=text) for text in texts.fillna("")]
        return pd.Series(list(_tokens(posts, choice)), dtype=object)

    text = frame[f"`{text_column.replace('`', '``')}`"].cast("string")
    return frame.withColumn("tokens", from_json(tag(text), TOKENS_TYPE))


def _tokens(posts: list[Post], choice: ModelChoice) -> Iterator[str]:
    for batch in batched(posts, Post.size):
        shared_annotator(choice).annotate(batch)
        yield from map(tokens_json, batch)
