"""Choosing a file's format."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from spacy_cmpos.corpus.formats import columns, conllu, jsonl, slashed, tables
from spacy_cmpos.corpus.formats.table import (
    BY_SUFFIX,
    FORMATS,
    INPUT_FORMATS,
    OUTPUT_FORMATS,
    Format,
)
from spacy_cmpos.corpus.formats.writer import Writer
from spacy_cmpos.corpus.post import Post, ReadOptions
from spacy_cmpos.errors import CmposError
from spacy_cmpos.support.files import read_lines

SAMPLE_LINES = 200


def open_posts(path: Path, options: ReadOptions) -> tuple[Format, Iterator[Post]]:
    """The file's format and a stream of its posts."""
    binary = options.format == "spacy" or (not options.format and path.suffix.lower() == ".spacy")
    lines = iter([]) if binary else read_lines(path, options.encoding)
    sample = list(islice(lines, SAMPLE_LINES))
    name = options.format or _guess_format(path, sample, options)
    if name not in FORMATS or not (reader := FORMATS[name].reader):
        raise CmposError(f"--format is one of {', '.join(INPUT_FORMATS)}, not {name!r}")
    return FORMATS[name], reader(path, chain(sample, lines), replace(options, format=name))


def output_writer(name: str | None, target: Path | None, default: str) -> type[Writer]:
    suffix = target.suffix.lower() if target else ""
    if not name and suffix in (".xlsx", ".xls", ".ods", ".parquet", ".gz", ".zip"):
        raise CmposError(f"cannot write {suffix} files; write .csv or .jsonl")
    name = name or BY_SUFFIX.get(suffix, FORMATS[default]).name
    if name not in FORMATS or not (writer := FORMATS[name].writer):
        raise CmposError(f"--output-format is one of {', '.join(OUTPUT_FORMATS)}, not {name!r}")
    return writer


def _guess_format(path: Path, sample: Sequence[str], options: ReadOptions) -> str:
    suffix = path.suffix.lower()
    if options.columns:
        return "columns"
    is_export = options.text_column or tables.looks_like_export(sample)
    if suffix == ".csv" and not is_export and columns.spreadsheet_delimiter(sample):
        return "columns"
    if suffix in BY_SUFFIX and suffix not in (".tsv", ".txt", ".html"):
        return BY_SUFFIX[suffix].name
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
