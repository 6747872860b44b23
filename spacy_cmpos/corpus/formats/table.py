"""The table of formats."""

from typing import NamedTuple

from spacy_cmpos.corpus.formats import columns, conllu, docbin, html, jsonl, slashed, tables
from spacy_cmpos.corpus.formats.writer import Writer
from spacy_cmpos.corpus.post import Reader


class Format(NamedTuple):
    name: str
    suffixes: tuple[str, ...]
    reader: Reader | None
    writer: type[Writer] | None
    holds_labels: bool = False  # Whether a corpus can be read from it.


FORMATS = {
    format.name: format
    for format in (
        Format("text", (), tables.read_text, None),
        Format("csv", (".csv",), tables.read_table, tables.CsvWriter),
        Format("tsv", (), tables.read_table, None),
        Format("jsonl", (".jsonl", ".ndjson"), jsonl.read_jsonl, jsonl.JsonlWriter, True),
        Format("columns", (".tsv", ".txt"), columns.read_columns, columns.ColumnsWriter, True),
        Format("conllu", (".conllu",), conllu.read_conllu, conllu.ConlluWriter, True),
        Format("slashed", (), slashed.read_slashed, slashed.SlashedWriter, True),
        Format("spacy", (".spacy",), docbin.read_docbin, docbin.DocBinWriter, True),
        Format("html", (".html",), None, html.HtmlWriter),
    )
}
INPUT_FORMATS = [name for name, format in FORMATS.items() if format.reader]
OUTPUT_FORMATS = [name for name, format in FORMATS.items() if format.writer]
BY_SUFFIX = {suffix: format for format in FORMATS.values() for suffix in format.suffixes}
