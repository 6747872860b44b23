"""spaCy's binary corpus format. spaCy is slow to import, so each function does that itself."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, BinaryIO

from spacy_cmpos.corpus.formats.writer import Writer
from spacy_cmpos.corpus.post import Post
from spacy_cmpos.errors import CmposError
from spacy_cmpos.support.files import STANDARD_STREAM
from spacy_cmpos.text.batch import Batch
from spacy_cmpos.text.columns import COLUMNS

_ATTRIBUTES = ["ORTH", *(info.attribute for info in COLUMNS.values() if info.attribute)]


def _docbin(docs: Iterable[Any] = ()) -> Any:
    from spacy.tokens import DocBin

    return DocBin(_ATTRIBUTES, store_user_data=True, docs=docs)


def read_docbin(path: Path, *_: object) -> Iterator[Post]:
    """One post a sentence. A Doc's number stands in for its line."""
    from spacy.vocab import Vocab

    from spacy_cmpos.corpus.docs import doc_to_sentences

    data = sys.stdin.buffer.read() if path == STANDARD_STREAM else path.read_bytes()
    try:
        docs = _docbin().from_bytes(data)
    except (ValueError, KeyError, TypeError) as error:
        raise CmposError(f"{path} is not a spaCy DocBin file") from error
    for number, doc in enumerate(docs.get_docs(Vocab()), 1):
        for post in doc_to_sentences(doc):
            post.line = number
            yield post


class DocBinWriter(Writer):
    def render(self, posts: Sequence[Post], batch: Batch) -> bytes:
        from spacy.vocab import Vocab

        from spacy_cmpos.corpus.docs import to_docs

        return _docbin(to_docs(posts, batch, Vocab())).to_bytes()

    def write(self, parts: Iterable[bytes], stream: BinaryIO) -> None:
        whole = _docbin()
        for part in parts:
            whole.merge(_docbin().from_bytes(part))
        stream.write(whole.to_bytes())
