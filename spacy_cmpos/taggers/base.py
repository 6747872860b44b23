"""What every tagger offers."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import ClassVar, TypeVar

from spacy_cmpos.errors import CmposError
from spacy_cmpos.support.batching import batched, flatten
from spacy_cmpos.support.storage import MAX_MODEL_BYTES, Migration, State, pack, unpacking
from spacy_cmpos.text.batch import Batch
from spacy_cmpos.text.columns import LANG, Column

SomeTagger = TypeVar("SomeTagger", bound="StoredTagger")
Labels = Sequence[str | None]


class Tagger(ABC):
    adds: ClassVar[tuple[str, ...]]  # The columns that it adds, its main one first.

    @abstractmethod
    def annotate(self, batch: Batch) -> None:
        """Add this tagger's columns. All tagging, by whatever interface, comes through here."""


class StoredTagger(Tagger):
    """A tagger that is trained or configured, and so is saved with its pipeline."""

    migrations: ClassVar[Mapping[int, Migration]] = {}
    labels: Sequence[str]

    @abstractmethod
    def to_state(self) -> State: ...

    @classmethod
    @abstractmethod
    def from_state(cls: type[SomeTagger], state: State) -> SomeTagger: ...

    def to_bytes(self) -> bytes:
        return pack(self.to_state())

    @classmethod
    def from_bytes(cls: type[SomeTagger], data: bytes, origin: object = "the model") -> SomeTagger:
        with unpacking(data, origin, cls.migrations) as state:
            return cls.from_state(state)

    @classmethod
    def from_disk(cls: type[SomeTagger], path: Path) -> SomeTagger:
        if path.stat().st_size > MAX_MODEL_BYTES:
            raise CmposError(f"{path} is over the limit of {MAX_MODEL_BYTES:,} bytes")
        return cls.from_bytes(path.read_bytes(), path)

    def __reduce__(self) -> tuple[object, tuple[bytes]]:
        return self.from_bytes, (self.to_bytes(),)

    def tag(
        self, sentences: Iterable[Sequence[str]], langs: Iterable[Labels | None] | None = None
    ) -> list[list[str]]:
        """The main column, for lists of tokens."""
        tagged: list[list[str]] = []
        rows = None if langs is None else iter(langs)
        for group in batched(sentences, len):
            if str in map(type, group):
                raise CmposError('tag() takes lists of tokens, such as [["kya", "scene", "hai"]]')
            lengths = list(map(len, group))
            batch = Batch(flatten(group), lengths)
            if rows is not None:
                batch.columns[LANG] = Column.of(_aligned(list(islice(rows, len(group))), lengths))
            self.annotate(batch)
            tagged += batch.by_post(batch[self.adds[0]].tolist())
        if rows is not None:
            _aligned(list(islice(rows, 1)), [])
        return tagged


def _aligned(rows: list[Labels | None], lengths: list[int]) -> Labels:
    filled = [
        [None] * size if row is None else row for row, size in zip(rows, lengths, strict=False)
    ]
    if str in map(type, rows) or len(rows) != len(lengths) or list(map(len, filled)) != lengths:
        raise CmposError("langs needs one list for each sentence, and one label for each token")
    return flatten(filled)
