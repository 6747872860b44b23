"""The adapter between posts and columns."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from spacy_cmpos.corpus.post import LABELS, Post
from spacy_cmpos.support.batching import flatten
from spacy_cmpos.text.batch import Batch
from spacy_cmpos.text.columns import END, START, TEXT, Column

Posts = Sequence[Post | str]  # A post that is nothing but text may be given as that.
MIN_TEXT_FOR_THE_KERNEL = 2000  # Less is cut sooner than the kernel is loaded.


def as_posts(posts: Posts) -> list[Post]:
    return [Post(text=post) if isinstance(post, str) else post for post in posts]


def batch_of(posts: Posts, labels: Sequence[str] = ()) -> Batch:
    """Cut the raw posts into tokens. The batch gets those of their `labels` that they have."""
    texts: list[Any] = [post if isinstance(post, str) else post.raw_text for post in posts]
    if None not in texts and sum(map(len, texts)) >= MIN_TEXT_FOR_THE_KERNEL:
        from spacy_cmpos.text.cutting import CutBatch

        return CutBatch(texts)
    posts = as_posts(posts)
    for post in posts:
        post.tokenize()
    batch = Batch(flatten(post.tokens for post in posts), [len(post.tokens) for post in posts])
    starts = np.array(flatten(post.layout()[1] for post in posts), np.int64)
    batch.columns[START] = Column.of_offsets(starts)
    batch.columns[END] = Column.of_offsets(starts + batch[TEXT].look_up(len))
    for name in labels:
        if any(getattr(post, LABELS[name]) for post in posts):
            batch.columns[name] = Column.of(flatten(post.labels(name) for post in posts))
    return batch


def labelled(posts: Sequence[Post], batch: Batch) -> Sequence[Post]:
    """Give the posts their tokens and labels from the batch that was made of them."""
    if any(post.is_raw for post in posts):
        rows = (batch.by_post(batch[name].tolist()) for name in (TEXT, START))
        for post, tokens, starts in zip(posts, *rows, strict=True):
            post.tokens, post.starts = tokens, starts
    for name in LABELS.keys() & batch.columns.keys():
        for post, items in zip(posts, batch.by_post(batch[name].tolist()), strict=True):
            setattr(post, LABELS[name], items if any(i is not None for i in items) else None)
    return posts
