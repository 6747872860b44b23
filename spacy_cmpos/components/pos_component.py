"""Writing `tag_` and `pos_`, for both part-of-speech taggers."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from spacy.attrs import POS, TAG
from spacy.scorer import Scorer
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from spacy_cmpos.batching import flatten, unflatten
from spacy_cmpos.components.base import Component
from spacy_cmpos.components.doc_batch import DocBatch
from spacy_cmpos.corpus.post import Post
from spacy_cmpos.extensions import CONFIDENCE, Extension
from spacy_cmpos.tagging import SomeTagger

Ids = Any  # uint64 (tokens, 2). spaCy declares a narrower type than it takes.
_WRITTEN = [TAG, POS]


def _fill(doc: Doc, values: Ids) -> Ids:
    """Keep a tagged token whole, and any part of speech that is already set."""
    old = doc.to_array(_WRITTEN)
    return np.where((old != 0) | (old[:, :1] != 0), old, values)


def score_pos(examples: Iterable[Example], **_: Any) -> dict[str, Any]:
    """`tag_acc` and `pos_acc`. spaCy's scorer leaves out whitespace."""
    examples = list(examples)
    return {
        **Scorer.score_token_attr(examples, "tag"),
        **Scorer.score_token_attr(examples, "pos"),
    }


class PosComponent(Component[SomeTagger]):
    def __init__(
        self, name: str, lang_attr: str, overwrite: bool, confidence: bool, scorer: Callable | None
    ) -> None:
        super().__init__(name, lang_attr, overwrite)
        self.confidence = Extension(CONFIDENCE) if confidence else None
        self.scorer = scorer
        self._known_ids: tuple[Any, Any, Any] = None, None, None

    def annotate_docs(self, docs: Sequence[Doc]) -> None:
        batch = DocBatch(docs)
        given = None if self.overwrite else [token.tag_ or None for doc in docs for token in doc]
        outcomes, confidence = self.tagger.predict(
            batch.words,
            batch.sentence_lengths,
            batch.read(self.languages),
            given,
            bool(self.confidence),
        )
        vocab = None
        for doc, part in batch.parts:
            if doc.vocab is not vocab:
                vocab = doc.vocab
                values = self._ids(vocab).take(outcomes, axis=0)
            doc.from_array(_WRITTEN, values[part] if self.overwrite else _fill(doc, values[part]))
        if self.confidence and confidence is not None:
            batch.write(self.confidence, confidence.tolist())

    def _ids(self, vocab: Vocab) -> Ids:
        """The tag and POS of each outcome, as ids that `vocab` can turn back into strings."""
        tagger = self.tagger
        known_to, known_for, ids = self._known_ids
        if known_to is not vocab or known_for is not tagger:
            add = vocab.strings.add
            ids = np.array([list(map(add, tagger.tags)), list(map(add, tagger.pos))], np.uint64).T
            # Labels first added inside a memory zone vanish with it.
            if not vocab.in_memory_zone:  # type: ignore[attr-defined]
                self._known_ids = vocab, tagger, ids
        return ids

    def annotate_posts(self, posts: Sequence[Post]) -> None:
        tagger, lengths = self.tagger, [len(post.tokens) for post in posts]
        words = flatten(post.tokens for post in posts)
        langs = flatten(post.column(post.langs) for post in posts)
        outcomes, confidence = tagger.predict(words, lengths, langs, None, bool(self.confidence))
        tags = unflatten(tagger.tags[outcomes].tolist(), lengths)
        pos = unflatten(tagger.pos[outcomes].tolist(), lengths)
        for post, its_tags, its_pos in zip(posts, tags, pos, strict=True):
            post.tags, post.pos = its_tags, its_pos
        if confidence is not None:
            for post, values in zip(posts, unflatten(confidence.tolist(), lengths), strict=True):
                post.confidence = values
