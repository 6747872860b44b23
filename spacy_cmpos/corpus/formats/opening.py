"""Choosing an input's format, and reading its posts. docs/formats.md states these rules."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from spacy_cmpos.corpus.formats import (
    columns,
    conllu,
    delimited,
    headings,
    jsonl,
    slashed,
    whatsapp,
)
from spacy_cmpos.corpus.formats.labels import are_unmistakable
from spacy_cmpos.corpus.formats.source import BadRow, InputFile
from spacy_cmpos.corpus.formats.table import BY_SUFFIX, FORMATS, INPUT_FORMATS, Format
from spacy_cmpos.corpus.post import Post, Problem, ReadOptions, refuse_all
from spacy_cmpos.errors import CmposError
from spacy_cmpos.support.files import plain_suffix

LOOK_AHEAD = 1000  # After a bad row, so many more are read, to name the other bad ones too.
_NOT_READ = (".xls", ".ods", ".zip", ".bz2", ".xz")


class Opened(NamedTuple):
    format: Format
    posts: Iterator[Post]
    file: InputFile
    inferred: bool  # Whether the content chose the format, and no flag or suffix.


def open_posts(path: Path, options: ReadOptions, labelled: bool = False) -> Opened:
    """`labelled` says that the file has to be a corpus, and so is not raw posts."""
    file, suffix = InputFile(path, options), plain_suffix(path)
    named = options.format or (options.columns and "columns")
    if not named and suffix in _NOT_READ:
        raise CmposError(f"cannot read {suffix} files; unpack {path}, or save it as .xlsx or .csv")
    usual = BY_SUFFIX[suffix].name if suffix in BY_SUFFIX and suffix != ".html" else None
    if named or usual not in (None, "csv", "tsv"):
        name = str(named or usual)
    else:
        name = _table_or_columns(file, usual, labelled) if usual else _by_content(file, labelled)
    if name not in FORMATS or not (reader := FORMATS[name].reader):
        raise CmposError(f"--format is one of {', '.join(INPUT_FORMATS)}, not {name!r}")
    file.options = replace(options, format=name)
    inferred = not named and name != (usual or (suffix == ".txt" and "text"))
    return Opened(FORMATS[name], _good_rows(file, reader(file)), file, inferred)


def _table_or_columns(file: InputFile, table: str, labelled: bool) -> str:
    """Spreadsheets save both exports and column files as .csv and .tsv."""
    if file.options.text_column or (_is_export(file.sample) and not labelled):
        return table
    if table == "tsv" and not labelled and all(len(line.split()) < 2 for line in file.sample):
        return (
            "columns"
            if headings.places_of("text", [*map(str.strip, file.sample[:1])]) == []
            else table
        )
    return _corpus_format(file.sample, labelled) or table


def _by_content(file: InputFile, labelled: bool) -> str:
    if jsonl.looks_like_json(file.sample):
        return "jsonl"
    if whatsapp.looks_like_whatsapp(file.sample):
        return "whatsapp"
    if file.options.text_column or (_is_export(file.sample) and not labelled):
        return "tsv" if "\t" in "".join(file.sample[:1]) else "csv"
    return _corpus_format(file.sample, labelled) or ("tsv" if _is_tabbed(file.sample) else "text")


def _corpus_format(sample: Sequence[str], labelled: bool) -> str | None:
    if conllu.looks_like_conllu(sample):
        return "conllu"
    items, rows = slashed.labels_in(sample), columns.labels_in(sample)
    if are_unmistakable(items) or (labelled and 4 * sum(map(bool, items)) > 3 * len(items)):
        return "slashed"
    return "columns" if labelled or are_unmistakable(rows) or columns.is_tabbed(sample) else None


def _rows(sample: Sequence[str], delimiter: str) -> list[list[str]]:
    """The first records, if there are several and they have the same number of cells."""
    rows = [cells for _, cells in delimited.first_records(sample, delimiter) if any(cells)]
    alike = sum(len(row) == len(rows[0]) for row in rows)
    return rows if alike > max(1, 0.9 * len(rows)) and headings.width(rows[0]) > 1 else []


def _is_export(sample: Sequence[str]) -> bool:
    headers = (header for mark in delimited.DELIMITERS for header in _rows(sample, mark)[:1])
    return any(headings.places_of("text", h) and not headings.is_prose(h) for h in headers)


def _is_tabbed(sample: Sequence[str]) -> bool:
    """Whether it is a table, whose ids and dates must not be tagged as if they were posts."""
    rows = _rows(sample, "\t")
    return len(rows) > 3 or any(all(0 < len(c.split()) < 3 for c in row) for row in rows[:1])


def _good_rows(file: InputFile, rows: Iterator[Post | BadRow]) -> Iterator[Post]:
    for row in rows:
        if isinstance(row, Post):
            yield row
        elif file.options.set_aside:
            file.options.set_aside(Problem(file.path, row.line, row.fault), row.text, file.header)
        else:
            bad = [row, *(later for later in islice(rows, LOOK_AHEAD) if isinstance(later, BadRow))]
            problems = [Problem(file.path, line, fault) for line, fault, _ in bad]
            refuse_all(problems, "cmpos tag --bad-rows FILE sets such rows aside and goes on")


def corpus_files(path: Path) -> list[Path]:
    """The file itself, or the visible files of a folder."""
    if not path.is_dir():
        return [path]
    files = [file for file in sorted(path.iterdir()) if file.is_file() and file.name[0] != "."]
    if not files:
        raise CmposError(f"{path} is a folder with no files in it")
    return files
