"""What every tagger offers on plain strings. Components, the CLI and Spark all call `predict`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from spacy_cmpos.batching import batched, flatten, unflatten
from spacy_cmpos.errors import CmposError
from spacy_cmpos.packing import MAX_MODEL_BYTES, State, pack, unpacking

SomeTagger = TypeVar("SomeTagger", bound="Tagger")
Labels = Sequence[str | None]
SPACE_TAG, SPACE_POS = "_SP", "SPACE"
UPOS = frozenset(
    {"ADJ", "ADV", "INTJ", "NOUN", "PROPN", "VERB"}
    | {"ADP", "AUX", "CCONJ", "DET", "NUM", "PART", "PRON", "SCONJ"}
    | {"PUNCT", "SYM", "X"}
)


class Prediction(NamedTuple):
    outcomes: NDArray[np.int64]  # For each token, an index into the tagger's `tags` and `pos`.
    confidence: NDArray[np.float64] | None = None


class Tagger(ABC):
    labels: Sequence[str]
    tags: NDArray[np.object_]  # The tag of each outcome. The last outcome is for blank tokens.
    pos: NDArray[np.object_]  # The UPOS of each outcome, or "".

    @abstractmethod
    def predict(
        self,
        tokens: Sequence[str],
        lengths: Sequence[int],
        langs: Labels | None = None,
        given: Labels | None = None,
        confidence: bool = False,
    ) -> Prediction:
        """Tag sentences of the given `lengths`, laid end to end.

        `given` holds labels that are already settled: their neighbours are tagged to fit them.
        """

    @abstractmethod
    def to_state(self) -> State: ...

    @classmethod
    @abstractmethod
    def from_state(cls: type[SomeTagger], state: State) -> SomeTagger: ...

    def to_bytes(self) -> bytes:
        return pack(self.to_state())

    @classmethod
    def from_bytes(cls: type[SomeTagger], data: bytes, origin: object = "the model") -> SomeTagger:
        with unpacking(data, origin) as state:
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
        tagged: list[list[str]] = []
        rows = None if langs is None else iter(langs)
        for batch in batched(sentences, len):
            if str in map(type, batch):
                raise CmposError('tag() takes lists of tokens, such as [["kya", "scene", "hai"]]')
            lengths = list(map(len, batch))
            languages = None if rows is None else _aligned(list(islice(rows, len(batch))), lengths)
            outcomes = self.predict(flatten(batch), lengths, languages).outcomes
            tagged += unflatten(self.tags[outcomes].tolist(), lengths)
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
