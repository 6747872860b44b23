"""Choosing a file's reader."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from spacy_cmpos.corpus import columns, conllu, jsonl, slashed, tables
from spacy_cmpos.corpus.post import Post, Reader, Reading
from spacy_cmpos.errors import CmposError
from spacy_cmpos.files import read_lines

SAMPLE_LINES = 200
READERS: dict[str, Reader] = {
    "text": tables.read_text,
    "csv": tables.read_table,
    "tsv": tables.read_table,
    "jsonl": jsonl.read_jsonl,
    "columns": columns.read_columns,
    "conllu": conllu.read_conllu,
    "slashed": slashed.read_slashed,
}
SUFFIXES = {".csv": "csv", ".jsonl": "jsonl", ".ndjson": "jsonl", ".conllu": "conllu"}


def open_posts(path: Path, reading: Reading) -> tuple[str, Iterator[Post]]:
    """The file's format and a stream of its posts."""
    if reading.format == "spacy" or (not reading.format and path.suffix.lower() == ".spacy"):
        from spacy_cmpos.corpus.docbin import read_docbin

        return "spacy", read_docbin(path)
    lines = read_lines(path, reading.encoding)
    sample = list(islice(lines, SAMPLE_LINES))
    name = reading.format or _guess_format(path, sample, reading)
    if name not in READERS:
        raise CmposError(f"--format is one of {', '.join(READERS)} and spacy, not {name!r}")
    return name, READERS[name](path, chain(sample, lines), replace(reading, format=name))


def _guess_format(path: Path, sample: Sequence[str], reading: Reading) -> str:
    suffix = path.suffix.lower()
    if reading.columns:
        return "columns"
    is_export = reading.text_column or tables.looks_like_export(sample)
    if suffix == ".csv" and not is_export and columns.spreadsheet_delimiter(sample):
        return "columns"
    if suffix in SUFFIXES:
        return SUFFIXES[suffix]
    if suffix == ".json" or jsonl.looks_like_jsonl(sample):
        return "jsonl"
    if is_export:
        return "tsv"
    if conllu.looks_like_conllu(sample):
        return "conllu"
    if slashed.looks_slashed(sample):
        return "slashed"
    if columns.looks_like_columns(sample):
        return "columns"
    if suffix == ".tsv":
        one_token_a_line = all(len(line.split()) <= 1 for line in sample)
        return "columns" if one_token_a_line else "tsv"
    return "text"


def corpus_files(path: Path) -> list[Path]:
    """The file itself, or the visible files of a folder."""
    if not path.is_dir():
        return [path]
    files = [file for file in sorted(path.iterdir()) if file.is_file() and file.name[0] != "."]
    if not files:
        raise CmposError(f"{path} is a folder with no files in it")
    return files
