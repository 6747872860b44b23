"""`tag_texts`: from raw texts to a table of tokens."""

from collections.abc import Iterable
from typing import Any

from spacy_cmpos.errors import CmposError
from spacy_cmpos.runtime.pipeline import ModelChoice
from spacy_cmpos.support.batching import batched
from spacy_cmpos.text.columns import COLUMNS, POST

BATCH_CHARACTERS = 300_000  # Large, since nobody waits for the first rows.
_MISSING = {"None", "nan", "<NA>", "NaT"}  # As Python, numpy and pandas print a missing value.


def _as_text(text: Any) -> str:
    if isinstance(text, str):
        return text
    if isinstance(text, Iterable):
        raise CmposError(f"tag_texts takes strings, and was given a {type(text).__name__}")
    return "" if str(text) in _MISSING else str(text)


def token_table(texts: Iterable[Any], choice: ModelChoice) -> dict[str, list[Any]]:
    if isinstance(texts, str | dict) or hasattr(texts, "columns"):
        raise CmposError('tag_texts takes many texts, such as ["kya scene hai"] or df["comment"]')
    names = [name for name in choice.columns if not COLUMNS[name].per_post]
    table: dict[str, list[Any]] = {name: [] for name in (POST, *names)}
    pipeline, done = choice.load(), 0
    for posts in batched(map(_as_text, texts), len, BATCH_CHARACTERS):
        batch = pipeline.run(posts, names)
        batch.first_post, done = done, done + len(posts)
        for name, items in table.items():
            items += batch.for_tokens(name).tolist()
    return table
