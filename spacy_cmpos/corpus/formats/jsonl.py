"""One JSON record a line. A tagged record has `tokens`, and an untagged one only text."""

import json
from collections.abc import Iterator, Sequence
from itertools import pairwise
from json.encoder import encode_basestring
from pathlib import Path
from typing import Any

import numpy as np

from spacy_cmpos.corpus.formats.writer import Writer, encode
from spacy_cmpos.corpus.post import Post, ReadOptions, or_none
from spacy_cmpos.errors import CmposError, located
from spacy_cmpos.support.arrays import objects
from spacy_cmpos.text.batch import Batch

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def looks_like_jsonl(lines: Sequence[str]) -> bool:
    first = next((line.strip() for line in lines if line.strip()), "")
    return first.startswith("{") and first.endswith("}") and first[1:].lstrip().startswith('"')


def read_jsonl(path: Path, lines: Iterator[str], options: ReadOptions) -> Iterator[Post]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                post = _make_post(json.loads(line), options.text_column)
            except json.JSONDecodeError as error:
                message = f"not one JSON record: {error.msg} at column {error.colno}"
                raise CmposError(located(path, number, message)) from None
            except (ValueError, RecursionError) as error:
                raise CmposError(located(path, number, str(error))) from None
            post.line = number
            yield post


def _make_post(record: Any, text_column: str | None) -> Post:
    if not isinstance(record, dict):
        raise CmposError('expected an object, such as {"text": "..."}')
    if "tokens" not in record:
        return Post(text=_text_of(record, text_column or "text"), fields=record)
    tokens = _token_objects(record.pop("tokens"))
    if text_column:
        return Post(text=_text_of(record, text_column), fields=record)
    words, langs, tags, pos, starts = (
        [token.get(name) for token in tokens] for name in ("text", "lang", "tag", "pos", "start")
    )
    if not all(label is None or isinstance(label, str) for label in (*langs, *tags, *pos)):
        raise CmposError("a token's lang, tag and pos must be strings")
    post = Post(words, or_none(langs), or_none(tags), or_none(pos), fields=record)
    texts = (value for value in record.values() if isinstance(value, str))
    post.text = next((text for text in texts if _fits(text, words, starts)), None)
    post.starts = None if post.text is None else starts
    return post


def _token_objects(tokens: Any) -> list[Any]:
    if isinstance(tokens, list):
        objects = [{"text": token} if isinstance(token, str) else token for token in tokens]
        if all(isinstance(item, dict) and isinstance(item.get("text"), str) for item in objects):
            return objects
    raise CmposError('"tokens" is not a list of tokens, and tagging would replace it; rename it')


def _fits(text: str, words: list[str], starts: list[Any]) -> bool:
    """Whether `text` is the field that the tokens were cut from."""
    end = 0
    for word, start in zip(words, starts, strict=True):
        if not isinstance(start, int) or start < end or not text.startswith(word, start):
            return False
        if text[end:start].strip():
            return False
        end = start + len(word)
    return not text[end:].strip()


def _text_of(record: dict[str, Any], column: str) -> str:
    if column not in record:
        matches = [name for name in record if name.strip().casefold() == column.casefold()]
        if len(matches) != 1:
            names = ", ".join(record) or "none"
            raise CmposError(f"no field {column!r} (there are: {names}); use --text-column")
        column = matches[0]
    value = record[column]
    if isinstance(value, dict | list):
        raise CmposError(f"the field {column!r} is not text")
    return "" if value is None else str(value)


def _json_value(value: Any) -> str:
    if isinstance(value, str):
        return encode_basestring(value)
    return f"{value:.4f}" if isinstance(value, float) else "null" if value is None else str(value)


def token_lists(batch: Batch, columns: Sequence[str]) -> list[str]:
    """Each post's `tokens` as JSON. Each distinct value is encoded once, and the pieces joined."""
    pieces = np.empty((len(batch), len(columns)), object)
    for place, name in enumerate(columns):
        before = ("," if place else ",{") + f'"{name}":'
        after = "}" if name == columns[-1] else ""
        values, codes = batch[name]
        members = [f"{before}{value}{after}" for value in map(_json_value, values.tolist())]
        pieces[:, place] = objects(members).take(codes)
    flat, bounds = pieces.ravel().tolist(), (batch.post_bounds * len(columns)).tolist()
    return [f"[{''.join(flat[start:end])[1:]}]" for start, end in pairwise(bounds)]


class JsonlWriter(Writer):
    def render(self, posts: Sequence[Post], batch: Batch) -> bytes:
        if any("tokens" in post.fields for post in posts):
            raise CmposError(
                'the input has a column "tokens", which tagging would replace; rename it'
            )
        records = (_encode(post.record())[:-1] for post in posts)
        pairs = zip(records, token_lists(batch, self.columns), strict=True)
        return encode("".join([f'{record},"tokens":{tokens}}}\n' for record, tokens in pairs]))
