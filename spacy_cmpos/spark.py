"""Tagging a Spark DataFrame. Needs the `spark` extra, and this package on every worker."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import pandas as pd
from pyspark.sql import DataFrame
from pyspark.sql.functions import from_json, pandas_udf

from spacy_cmpos.corpus.formats.jsonl import added_members
from spacy_cmpos.corpus.formats.records import ADDED_FIELDS
from spacy_cmpos.corpus.formats.tabular import clash
from spacy_cmpos.corpus.post import Post
from spacy_cmpos.errors import CmposError
from spacy_cmpos.runtime.pipeline import ModelChoice, shared_pipeline
from spacy_cmpos.support.batching import batched
from spacy_cmpos.text.columns import COLUMNS

_TAGGED = "_cmpos_tagged"
_TYPES = {str: "string", int: "int", float: "double"}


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
        raise clash(name)
    choice = ModelChoice.of(model, lexicon, languages)

    # One JSON string a row crosses to the JVM far faster than nested Python objects.
    @pandas_udf("string")
    def tag(texts: pd.Series) -> pd.Series:
        return pd.Series(list(_as_json(texts.fillna(""), choice)), dtype=object)

    columns = [
        (f"{name}:{_TYPES[COLUMNS[name].type]}", COLUMNS[name].per_post) for name in choice.columns
    ]
    of_posts, of_tokens = (
        ",".join(c for c, own in columns if own == kind) for kind in (True, False)
    )
    text = frame[f"`{text_column.replace('`', '``')}`"].cast("string")
    tagged = from_json(tag(text), f"struct<{of_posts},tokens:array<struct<{of_tokens}>>>")
    return frame.withColumn(_TAGGED, tagged).select("*", f"{_TAGGED}.*").drop(_TAGGED)


def _as_json(texts: Iterable[str], choice: ModelChoice) -> Iterator[str]:
    for posts in batched((Post(text=text) for text in texts), Post.size):
        batch = shared_pipeline(choice).run(posts, choice.columns)
        yield from (f"{{{members}}}" for members in added_members(batch, choice.columns))
