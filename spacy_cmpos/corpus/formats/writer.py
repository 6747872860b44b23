"""What every output format offers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, BinaryIO, ClassVar

from spacy_cmpos.corpus.batches import labelled
from spacy_cmpos.corpus.post import Post
from spacy_cmpos.text.batch import Batch


@dataclass(frozen=True)
class Writer:
    """Batches are rendered apart, so that any process can render one, and then written in order."""

    columns: Sequence[str]  # Those that tagging adds.
    per_token: bool = False
    text_field: str | None = "text"
    fields: Mapping[str, Any] = field(default_factory=dict)  # The records' own, with their types.

    holds_any_column: ClassVar[bool] = True
    has_rows_for_tokens: ClassVar[bool] = False
    needs_fields: ClassVar[bool] = False  # Whether it must know every field before it starts.
    has_limits: ClassVar[bool] = False  # Whether all posts must pass `checked` before it starts.

    def checked(self, posts: Iterable[Post]) -> Iterator[Post]:
        return iter(posts)

    def render(self, posts: Sequence[Post], batch: Batch) -> Any:
        raise NotImplementedError

    def write(self, parts: Iterable[Any], stream: BinaryIO) -> None:
        stream.writelines(parts)


class PostWriter(Writer):
    """A corpus format. It has places for a post's tokens and labels, and for no other column."""

    holds_any_column = False

    def render(self, posts: Sequence[Post], batch: Batch) -> Any:
        return encode("".join(map(self.render_post, labelled(posts, batch))))

    def render_post(self, post: Post) -> str:
        raise NotImplementedError


def encode(text: str) -> bytes:
    return text.encode("utf-8", "backslashreplace")  # Half an emoji becomes its JSON escape.
