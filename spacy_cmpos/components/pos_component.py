"""Writing `tag_` and `pos_`, for both part-of-speech taggers."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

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
        self._known_ids: tuple[Any, Any, list[tuple[int, int]]] = None, None, []

    def annotate_docs(self, docs: Sequence[Doc]) -> None:
        batch = DocBatch(docs)
        given = None if self.overwrite else [token.tag_ or None for token in batch.tokens]
        langs, lengths = batch.read(self.languages), batch.sentence_lengths()
        outcomes, confidence = self.tagger.predict(
            batch.words, lengths, langs, given, bool(self.confidence)
        )
        remaining = iter(outcomes.tolist())
        vocab = None
        for tokens in batch.by_doc:
            if tokens[0].vocab is not vocab:
                vocab = tokens[0].vocab
                ids = self._ids(vocab)
            for token, outcome in zip(tokens, remaining, strict=False):
                if self.overwrite:
                    token.tag, token.pos = ids[outcome]
                elif not token.tag:
                    token.tag, token.pos = ids[outcome][0], token.pos or ids[outcome][1]
        if self.confidence and confidence is not None:
            batch.write(self.confidence, confidence.tolist())

    def _ids(self, vocab: Vocab) -> list[tuple[int, int]]:
        """The tag and POS of each outcome, as ids that `vocab` can turn back into strings."""
        tagger = self.tagger
        known_to, known_for, ids = self._known_ids
        if known_to is not vocab or known_for is not tagger:
            add = vocab.strings.add
            ids = list(zip(map(add, tagger.tags), map(add, tagger.pos), strict=True))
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
