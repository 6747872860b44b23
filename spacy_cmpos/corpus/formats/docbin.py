"""spaCy's binary corpus format. spaCy is slow to import, so each function does that itself."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, BinaryIO

from spacy_cmpos.corpus.formats.source import InputFile
from spacy_cmpos.corpus.formats.values import as_text
from spacy_cmpos.corpus.formats.writer import Writer
from spacy_cmpos.corpus.post import Post
from spacy_cmpos.errors import CmposError
from spacy_cmpos.text.batch import Batch
from spacy_cmpos.text.columns import COLUMNS
from spacy_cmpos.text.tokens import without_surrogates

_ATTRIBUTES = ["ORTH", *(info.attribute for info in COLUMNS.values() if info.attribute)]


def _docbin(docs: Iterable[Any] = ()) -> Any:
    from spacy.tokens import DocBin

    return DocBin(_ATTRIBUTES, store_user_data=True, docs=docs)


def read_docbin(file: InputFile) -> Iterator[Post]:
    """One post a sentence. A Doc's number stands in for its line."""
    from spacy.vocab import Vocab

    from spacy_cmpos.corpus.docs import doc_to_sentences

    with file.binary() as stream:
        data = stream.read()
    try:
        docs = _docbin().from_bytes(data)
    except (ValueError, KeyError, TypeError) as error:
        raise CmposError(f"{file.path} is not a spaCy DocBin file") from error
    for number, doc in enumerate(docs.get_docs(Vocab()), 1):
        for post in doc_to_sentences(doc):
            post.line = number
            yield post


class DocBinWriter(Writer):
    def render(self, posts: Sequence[Post], batch: Batch) -> bytes:
        from spacy.vocab import Vocab

        from spacy_cmpos.corpus.docs import FIELDS, to_docs

        docs = to_docs(posts, batch, Vocab())
        for post, doc in zip(posts, docs, strict=True):
            if post.fields:
                doc.user_data[FIELDS] = _storable(post.fields)
        return _docbin(docs).to_bytes()

    def write(self, parts: Iterable[bytes], stream: BinaryIO) -> None:
        whole = _docbin()
        for part in parts:
            whole.merge(_docbin().from_bytes(part))
        stream.write(whole.to_bytes())


def _storable(value: Any) -> Any:
    """msgpack has no dates, no integers past 64 bits and no half emoji, so these become text."""
    if isinstance(value, dict):
        return {without_surrogates(name): _storable(item) for name, item in value.items()}
    if isinstance(value, list):
        return list(map(_storable, value))
    if value is None or isinstance(value, float) or (isinstance(value, int) and abs(value) < 2**63):
        return value
    return without_surrogates(as_text(value))
