"""The one shape in which text moves between readers, taggers and writers."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NoReturn

from spacy_cmpos.errors import CmposError, CmposWarning, located
from spacy_cmpos.support.batching import CHARACTERS_A_TOKEN
from spacy_cmpos.text.columns import LANG, POS, TAG
from spacy_cmpos.text.tokens import split_text

MAX_NAMED = 10
# The columns that a corpus can hold, and where a post keeps each.
LABELS = {LANG: "langs", TAG: "tags", POS: "pos"}


@dataclass(slots=True)
class Post:
    """A post or sentence. Each list that is not None has an item for every token."""

    tokens: list[str] = field(default_factory=list)
    langs: list[str | None] | None = None
    tags: list[str | None] | None = None
    pos: list[str] | None = None
    text: str | None = None
    starts: list[int] | None = None  # Each word's offset in `text`.
    line: int = 0
    token_lines: list[int] | None = None
    fields: dict[str, Any] = field(default_factory=dict)  # A record's other columns.
    token_fields: list[dict[str, Any]] | None = None  # Each token's other keys, in JSON.
    conllu_rows: list[str] | None = None  # The sentence as it was read, comments and all.
    blank_lines: tuple[int, int] = (0, 1)  # Before and after it, in a column file.

    @property
    def is_raw(self) -> bool:
        """Whether it is text that has yet to be cut into tokens."""
        return self.raw_text is not None

    @property
    def raw_text(self) -> str | None:
        return (self.text or "") if self.starts is None and not self.tokens else None

    def size(self) -> int:
        """The number of tokens, or a guess at it for raw text."""
        return len(self.tokens) or len(self.text or "") // CHARACTERS_A_TOKEN

    def tokenize(self) -> None:
        if self.is_raw:
            self.tokens, self.starts = split_text(self.text or "")

    def line_of(self, index: int) -> int:
        return self.token_lines[index] if self.token_lines else self.line

    def labels(self, column: str) -> Sequence[Any]:
        """One of the post's lists of labels, or None for every token if it lacks that list."""
        return getattr(self, LABELS[column]) or [None] * len(self.tokens)

    def record(self) -> dict[str, Any]:
        """The fields to write beside the tokens: those that were read, or else the text."""
        return self.fields or {"text": self.layout()[0]}

    def layout(self) -> tuple[str, list[int]]:
        """The text and the words' offsets in it. Words that came with no text are spaced."""
        if self.text is not None and (self.starts is not None or not self.tokens):
            return self.text, self.starts or []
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


def refuse_all(problems: Sequence[Problem], advice: str = "") -> NoReturn:
    lines = list(map(str, problems[:MAX_NAMED]))
    if len(problems) > MAX_NAMED:
        lines.append(f"... and {len(problems) - MAX_NAMED:,} more")
    raise CmposError("\n".join(filter(None, [*lines, advice])))


def warn(problem: Problem) -> None:
    warnings.warn(str(problem), CmposWarning, stacklevel=2)


# It is given a problem, the row as it stands, and the file's header.
SetAside = Callable[[Problem, str, str], None]


@dataclass(frozen=True)
class ReadOptions:
    """How to read a file. What is None is worked out from the file."""

    format: str | None = None
    columns: str | None = None
    encoding: str = "utf-8"
    xpos: bool = False
    text_column: str | None = None
    sheet: str | None = None
    report: Callable[[Problem], None] = refuse  # For a corpus's unusable rows.
    set_aside: SetAside | None = None  # For an export's, which otherwise end the job.


def or_none(values: list[Any]) -> list[Any] | None:
    return values if any(values) else None
