"""Raw posts, one a line."""

from collections.abc import Iterator

from spacy_cmpos.corpus.formats.source import BadRow, InputFile
from spacy_cmpos.corpus.post import Post


def read_text(file: InputFile) -> Iterator[Post | BadRow]:
    file.text_field, file.field_types = "text", {"text": str}
    for number, line in enumerate(file.lines(), 1):
        text = line.rstrip("\r\n")
        yield file.undecodable(number, line) or Post(text=text, line=number, fields={"text": text})
