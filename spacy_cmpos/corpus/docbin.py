"""spaCy's binary corpus format, with languages in `token._.lang`."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy.tokens import DocBin
from spacy.vocab import Vocab

from spacy_cmpos.corpus.docs import doc_to_sentences, post_to_doc
from spacy_cmpos.corpus.post import Post
from spacy_cmpos.errors import CmposError
from spacy_cmpos.files import STANDARD_STREAM

_ATTRIBUTES = ["ORTH", "TAG", "POS"]


def read_docbin(path: Path) -> Iterator[Post]:
    """One post a sentence. A Doc's number stands in for its line."""
    data = sys.stdin.buffer.read() if path == STANDARD_STREAM else path.read_bytes()
    try:
        docs = DocBin(store_user_data=True).from_bytes(data)
    except (ValueError, KeyError, TypeError) as error:
        raise CmposError(f"{path} is not a spaCy DocBin file") from error
    for number, doc in enumerate(docs.get_docs(Vocab()), 1):
        for post in doc_to_sentences(doc):
            post.line = number
            yield post


def write_docbin(posts: Iterable[Post]) -> bytes:
    vocab = Vocab()
    docs = (post_to_doc(post, vocab) for post in posts)
    return DocBin(_ATTRIBUTES, store_user_data=True, docs=docs).to_bytes()


def merge_docbins(parts: Iterable[bytes]) -> bytes:
    whole = DocBin(_ATTRIBUTES, store_user_data=True)
    for part in parts:
        whole.merge(DocBin(store_user_data=True).from_bytes(part))
    return whole.to_bytes()
