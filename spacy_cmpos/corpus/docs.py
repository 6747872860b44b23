"""Posts as spaCy Docs, and back."""

from collections.abc import Sequence
from itertools import repeat

import numpy as np
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_cmpos.corpus.batches import batch_of
from spacy_cmpos.corpus.post import LABELS, Post, or_none
from spacy_cmpos.documents.doc_batch import DocBatch, extensions_for
from spacy_cmpos.support.arrays import Array, run_numbers
from spacy_cmpos.text.batch import Batch
from spacy_cmpos.text.columns import COLUMNS, LANG, POS, START, TAG, TEXT
from spacy_cmpos.text.tokens import with_whitespace, without_surrogates

FIELDS = "cmpos_fields"


def to_docs(posts: Sequence[Post], batch: Batch, vocab: Vocab, lang_attr: str = LANG) -> list[Doc]:
    """A Doc of each post's text, with the columns of the posts' batch.

    It has tokens for extra whitespace, and none for empty words.
    """
    tokens, starts = (batch.by_post(batch[name].tolist()) for name in (TEXT, START))
    docs = list(map(_bare_doc, posts, tokens, starts, repeat(vocab)))
    if not docs:
        return docs
    names = [name for name in batch.columns if COLUMNS[name].in_docs]
    doc_batch = DocBatch(docs, extensions_for([LANG, *names], lang=lang_attr))
    places = matching_tokens(doc_batch.batch, doc_batch.starts(), batch, batch[START].toarray())
    for name in names:
        doc_batch.batch.columns[name] = batch[name].at(places)
    doc_batch.write(names)
    return docs


def labelled_docs(posts: Sequence[Post], vocab: Vocab, lang_attr: str = LANG) -> list[Doc]:
    return to_docs(posts, batch_of(posts, list(LABELS)), vocab, lang_attr)


def _bare_doc(post: Post, tokens: list[str], starts: list[int], vocab: Vocab) -> Doc:
    starts = [start for token, start in zip(tokens, starts, strict=True) if token]
    tokens = [without_surrogates(token) for token in tokens if token]
    return Doc(vocab, *with_whitespace(without_surrogates(post.layout()[0]), tokens, starts))


def matching_tokens(batch: Batch, starts: Array, other: Batch, other_starts: Array) -> Array:
    """For each token, the token of `other` that starts at the same place in its post, or -1."""
    keys = zip(run_numbers(other.post_bounds).tolist(), other_starts.tolist(), strict=True)
    places = {key: place for place, key in enumerate(keys)}
    keys = zip(run_numbers(batch.post_bounds).tolist(), starts.tolist(), strict=True)
    return np.array([places.get(key, -1) for key in keys], np.int64)


def doc_to_sentences(doc: Doc, lang_attr: str = LANG) -> list[Post]:
    """Each sentence's tokens, less whitespace. Where it has no `tag_`, its `pos_` is the tag."""
    doc_batch = DocBatch([doc], extensions_for([LANG], lang=lang_attr), [LANG, TAG, POS])
    langs, tags, pos = (doc_batch.batch[name].toarray() for name in (LANG, TAG, POS))
    posts = []
    for span in doc.sents if len(doc) and doc.has_annotation("SENT_START") else [doc[:]]:
        kept = [token for token in span if not token.text.isspace()]
        places = [token.i for token in kept]
        upos = or_none(pos[places].tolist())
        post = Post(
            tokens=[token.text for token in kept],
            langs=or_none(langs[places].tolist()),
            tags=or_none([tag or None for tag in tags[places]]) or upos,
            pos=upos,
            text=span.text_with_ws,
            starts=[token.idx - span.start_char for token in kept],
            fields=dict(doc.user_data.get(FIELDS, {})),
        )
        posts.append(post)
    return posts
