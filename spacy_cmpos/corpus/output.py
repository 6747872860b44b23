"""Choosing a writer. Batches are rendered apart, so that any process can render one."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from spacy_cmpos.corpus import columns, conllu, docbin, jsonl, pages, slashed, tables
from spacy_cmpos.corpus.formats import SUFFIXES
from spacy_cmpos.corpus.post import Post
from spacy_cmpos.errors import CmposError

_POST_WRITERS: dict[str, Callable[[Post], str]] = {
    "jsonl": jsonl.write_jsonl,
    "conllu": conllu.write_conllu,
    "columns": columns.write_columns,
    "slashed": slashed.write_slashed,
    "html": pages.write_html,
}
FORMATS = (*_POST_WRITERS, "csv", "spacy")
_SUFFIXES = SUFFIXES | {".tsv": "columns", ".txt": "columns", ".html": "html", ".spacy": "spacy"}


def output_format(name: str | None, target: Path | None, default: str) -> str:
    suffix = target.suffix.lower() if target else ""
    if not name and suffix in (".xlsx", ".xls", ".ods", ".parquet", ".gz", ".zip"):
        raise CmposError(f"cannot write {suffix} files; write .csv or .jsonl")
    name = name or _SUFFIXES.get(suffix, default)
    if name not in FORMATS:
        raise CmposError(f"--output-format is one of {', '.join(FORMATS)}, not {name!r}")
    return name


def encode(text: str) -> bytes:
    return text.encode("utf-8", "backslashreplace")  # Half an emoji becomes its JSON escape.


@dataclass(frozen=True)
class Writer:
    format: str
    csv_columns: list[str] = field(default_factory=list)

    @classmethod
    def starting_with(cls, format: str, first: Post | None) -> "Writer":
        return cls(format, tables.csv_columns(first or Post()) if format == "csv" else [])

    def render(self, posts: Sequence[Post]) -> bytes:
        if self.format == "spacy":
            return docbin.write_docbin(posts)
        if self.format == "csv":
            return encode(tables.write_csv(posts, self.csv_columns))
        return encode("".join(map(_POST_WRITERS[self.format], posts)))

    def whole(self, batches: Iterable[bytes]) -> Iterator[bytes]:
        """The pieces of the finished file, given its rendered batches."""
        if self.format == "spacy":
            yield docbin.merge_docbins(batches)
            return
        if self.format == "csv":
            yield encode(tables.write_csv_header(self.csv_columns))
        if self.format == "html":
            yield encode(pages.render_page("posts.html"))
        yield from batches
