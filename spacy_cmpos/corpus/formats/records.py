"""Posts from the nested records of JSON and Parquet."""

from typing import Any

from spacy_cmpos.corpus.formats.values import field_named, leaves, text_of
from spacy_cmpos.corpus.post import LABELS, Post, or_none
from spacy_cmpos.errors import CmposError
from spacy_cmpos.text.columns import COLUMNS, TEXT
from spacy_cmpos.text.tokens import without_surrogates

ADDED_FIELDS = ["tokens", *(name for name, info in COLUMNS.items() if info.per_post)]


def post_of(record: Any, text_column: str, line: int) -> Post:
    if not isinstance(record, dict):
        raise CmposError('expected an object, such as {"text": "..."}')
    if "tokens" not in record:
        return Post(text=text_of(record, text_column), line=line, fields=record)
    tokens = _token_objects(record["tokens"])
    labels = [[token.get(name) for token in tokens] for name in LABELS]
    if not all(label is None or isinstance(label, str) for row in labels for label in row):
        raise CmposError("a token's lang, tag and pos must be strings")
    langs, tags, pos = map(or_none, labels)
    post = Post([token[TEXT] for token in tokens], langs, tags, pos, line=line)
    post.fields = {name: value for name, value in record.items() if name not in ADDED_FIELDS}
    others = [{key: token[key] for key in token if key not in COLUMNS} for token in tokens]
    post.token_fields = or_none(others)
    named = text_column != TEXT or field_named(TEXT, record) is not None
    texts = [text_of(record, text_column)] if named else []
    if text_column == TEXT:  # The tokens may have been cut from any field.
        texts += [value for _, value in leaves(post.fields) if isinstance(value, str)]
    for text in texts:
        if (starts := _offsets(post.tokens, without_surrogates(text))) is not None:
            post.text, post.starts = text, starts
            return post
    if named and (text_column != TEXT or not (langs or tags)):  # A corpus's tokens may be edited.
        raise CmposError('the field "tokens" does not fit the text; rename it, or it would be lost')
    return post


def _token_objects(tokens: Any) -> list[Any]:
    if isinstance(tokens, list):
        objects = [{TEXT: token} if isinstance(token, str) else token for token in tokens]
        if all(isinstance(item, dict) and isinstance(item.get(TEXT), str) for item in objects):
            return objects
    raise CmposError('"tokens" is not a list of tokens, and tagging would replace it; rename it')


def _offsets(tokens: list[str], text: str) -> list[int] | None:
    """Where each token starts, if the text is these tokens and whitespace."""
    starts, end = [], 0
    for token in tokens:
        start = text.find(without_surrogates(token), end)
        if start < 0 or text[end:start].strip():
            return None
        starts.append(start)
        end = start + len(token)
    return None if text[end:].strip() else starts
