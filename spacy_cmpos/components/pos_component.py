"""Writing `tag_` and `pos_`, for both part-of-speech taggers."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from spacy.attrs import POS, TAG
from spacy.scorer import Scorer
from spacy.tokens import Doc
from spacy.training import Example

from spacy_cmpos.batching import flatten, unflatten
from spacy_cmpos.components.base import Component
from spacy_cmpos.components.doc_batch import DocBatch
from spacy_cmpos.corpus.post import Post
from spacy_cmpos.extensions import CONFIDENCE, Extension
from spacy_cmpos.tagging import SomeTagger

_WRITTEN = [TAG, POS]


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

    def annotate_docs(self, docs: Sequence[Doc]) -> None:
        batch, tagger = DocBatch(docs), self.tagger
        given = None if self.overwrite else [token.tag_ or None for doc in docs for token in doc]
        langs, lengths = batch.read(self.languages), batch.sentence_lengths()
        outcomes, confidence = tagger.predict(
            batch.words, lengths, langs, given, bool(self.confidence)
        )
        # Added on every batch, since labels first added inside a memory zone vanish with it.
        for strings in {id(doc.vocab): doc.vocab.strings for doc in docs}.values():
            ids = [list(map(strings.add, labels.tolist())) for labels in (tagger.tags, tagger.pos)]
        values = np.array(ids, np.uint64).T[outcomes]
        if not self.overwrite:
            kept = batch.tags_and_pos != 0
            kept[:, 1] |= kept[:, 0]
            values = np.where(kept, batch.tags_and_pos, values)
        for doc, part in batch.parts():
            doc.from_array(_WRITTEN, values[part])  # type: ignore[arg-type]
        if self.confidence and confidence is not None:
            batch.write(self.confidence, confidence.tolist())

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
