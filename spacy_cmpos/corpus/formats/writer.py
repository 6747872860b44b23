"""What every output format offers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, BinaryIO, ClassVar

from spacy_cmpos.corpus.batches import batch_of, labelled
from spacy_cmpos.corpus.post import LABELS, Post
from spacy_cmpos.text.batch import Batch
from spacy_cmpos.text.columns import END, START, TEXT


@dataclass(frozen=True)
class Writer:
    """Batches are rendered apart, so that any process can render one, and then written in order."""

    columns: Sequence[str]  # Those that tagging adds.
    fields: Sequence[str] = ()  # The input records' own.
    holds_any_column: ClassVar[bool] = True

    def render(self, posts: Sequence[Post], batch: Batch) -> Any:
        raise NotImplementedError

    def write(self, parts: Iterable[Any], stream: BinaryIO) -> None:
        stream.writelines(parts)


def write_corpus(kind: type[Writer], posts: Sequence[Post], stream: BinaryIO) -> None:
    """Write posts with the labels that they have."""
    writer = kind((TEXT, START, END, *LABELS), list((posts or [Post()])[0].record()))
    writer.write([writer.render(posts, batch_of(posts, list(LABELS)))], stream)


class PostWriter(Writer):
    """A corpus format. It has places for a post's tokens and labels, and for no other column."""

    holds_any_column = False

    def render(self, posts: Sequence[Post], batch: Batch) -> bytes:
        return encode("".join(map(self.render_post, labelled(posts, batch))))

    def render_post(self, post: Post) -> str:
        raise NotImplementedError


def encode(text: str) -> bytes:
    return text.encode("utf-8", "backslashreplace")  # Half an emoji becomes its JSON escape.
