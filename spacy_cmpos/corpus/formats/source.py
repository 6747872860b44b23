"""What a reader is given, and what it yields."""

import io
import re
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from spacy_cmpos.corpus.post import Post, ReadOptions
from spacy_cmpos.support.files import STANDARD_STREAM, is_gzip, open_bytes, read_pieces, whole_lines

SAMPLE_LINES, SAMPLE_CHARACTERS = 2000, 200_000
_UNDECODED = re.compile(r"[\udc80-\udcff]")


class BadRow(NamedTuple):
    """A record that cannot be read. `text` is the row as it stands in the file."""

    line: int
    fault: str
    text: str


class InputFile:
    """A file or standard input, whose first lines can be looked at before it is read."""

    def __init__(self, path: Path, options: ReadOptions) -> None:
        self.path, self.options = path, options
        # Readers of exports fill these in, by the time that they yield their first record.
        self.text_field: str | None = None
        self.field_types: dict[str, Any] | None = None  # Only if every record has the same.
        self.header = ""  # As it stands in the file.
        errors = "surrogateescape" if options.set_aside else "strict"
        self._pieces = read_pieces(path, options.encoding, errors)

    @cached_property
    def sample(self) -> list[str]:
        lines, size = [], 0
        for line in self._pieces:
            lines.append(line)
            size += len(line)
            if len(lines) == SAMPLE_LINES or size > SAMPLE_CHARACTERS:
                break
        return lines

    def pieces(self) -> Iterator[str]:
        return chain(self.sample, self._pieces)

    def lines(self) -> Iterator[str]:
        return whole_lines(self.path, self.pieces())

    def binary(self) -> BinaryIO:
        """The bytes, for a format that has to seek in them."""
        if self.path != STANDARD_STREAM and not is_gzip(self.path):
            return self.path.open("rb")
        with open_bytes(self.path) as stream:
            return io.BytesIO(stream.read())

    def undecodable(self, line: int, text: str) -> BadRow | None:
        """Bytes in the wrong encoding end the job, unless bad rows are to be set aside."""
        if self.options.set_aside and _UNDECODED.search(text):
            return BadRow(line, f"this is not {self.options.encoding} text", text)
        return None


Reader = Callable[[InputFile], Iterator[Post | BadRow]]
