"""The one shape in which text moves between readers, taggers and writers."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from spacy_cmpos.errors import CmposError, CmposWarning, located
from spacy_cmpos.text.tokens import split_text


@dataclass(slots=True)
class Post:
    """A post or sentence. Each list that is not None has an item for every word."""

    words: list[str] | None = None  # None until `text` is tokenized.
    langs: list[str | None] | None = None
    tags: list[str | None] | None = None
    pos: list[str] | None = None
    confidence: list[float] | None = None
    text: str | None = None
    starts: list[int] | None = None  # Each word's offset in `text`.
    line: int = 0
    word_lines: list[int] | None = None
    fields: dict[str, Any] = field(default_factory=dict)  # A record's other columns.
    conllu_rows: list[str] | None = None  # The sentence as it was read, comments and all.
    blank_lines: tuple[int, int] = (0, 1)  # Before and after it, in a column file.

    @property
    def tokens(self) -> list[str]:
        return self.words or []

    def size(self) -> int:
        """The number of words, or a guess at it before tokenizing."""
        return len(self.words) if self.words else len(self.text or "") // 5

    def tokenize(self) -> None:
        if self.words is None:
            self.words, self.starts = split_text(self.text or "")

    def line_of(self, index: int) -> int:
        return self.word_lines[index] if self.word_lines else self.line

    def column(self, values: Sequence[Any] | None) -> Sequence[Any]:
        """One of the post's lists, or None for every word if it lacks that list."""
        return [None] * len(self.tokens) if values is None else values

    def record(self) -> dict[str, Any]:
        """The fields to write beside the tokens: those that were read, or else the text."""
        return self.fields or {"text": self.layout()[0]}

    def layout(self) -> tuple[str, list[int]]:
        """The text and the words' offsets in it. Words that came with no text are spaced."""
        if self.text is not None and self.starts is not None:
            return self.text, self.starts
        starts, offset = [], 0
        for word in self.tokens:
            starts.append(offset)
            offset += len(word) + 1
        return " ".join(self.tokens), starts


@dataclass(frozen=True)
class Problem:
    """A row that cannot be used as it stands."""

    path: Path
    line: int
    message: str

    def __str__(self) -> str:
        return located(self.path, self.line, self.message)


def refuse(problem: Problem) -> None:
    raise CmposError(str(problem))


def warn(problem: Problem) -> None:
    warnings.warn(str(problem), CmposWarning, stacklevel=2)


@dataclass(frozen=True)
class Reading:
    """How to read a file. What is None is worked out from the file."""

    format: str | None = None
    columns: str | None = None
    encoding: str = "utf-8"
    xpos: bool = False
    text_column: str | None = None
    report: Callable[[Problem], None] = refuse


Reader = Callable[[Path, Iterator[str], Reading], Iterator[Post]]


def or_none(values: list[Any]) -> list[Any] | None:
    return values if any(values) else None
