"""The table of formats."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from spacy_cmpos.corpus.formats.columns import ColumnsWriter, read_columns
from spacy_cmpos.corpus.formats.conllu import ConlluWriter, read_conllu
from spacy_cmpos.corpus.formats.delimited import read_delimited
from spacy_cmpos.corpus.formats.docbin import DocBinWriter, read_docbin
from spacy_cmpos.corpus.formats.excel import ExcelWriter, read_excel
from spacy_cmpos.corpus.formats.html import HtmlWriter
from spacy_cmpos.corpus.formats.jsonl import JsonlWriter, read_json
from spacy_cmpos.corpus.formats.parquet import ParquetWriter, read_parquet
from spacy_cmpos.corpus.formats.slashed import SlashedWriter, read_slashed
from spacy_cmpos.corpus.formats.source import Reader
from spacy_cmpos.corpus.formats.tabular import CsvWriter, TsvWriter
from spacy_cmpos.corpus.formats.text import read_text
from spacy_cmpos.corpus.formats.whatsapp import read_whatsapp
from spacy_cmpos.corpus.formats.writer import Writer


class Format(NamedTuple):
    name: str
    suffixes: tuple[str, ...]
    reader: Reader | None
    writer: type[Writer] | None
    holds_labels: bool = False  # Whether a corpus can be read from it.

    def make_writer(self, columns: Sequence[str], **settings: Any) -> Writer:
        assert self.writer
        return self.writer(columns, **settings)


FORMATS = {
    format.name: format
    for format in (
        Format("text", (), read_text, None),
        Format("whatsapp", (), read_whatsapp, None),
        Format("csv", (".csv",), read_delimited, CsvWriter),
        Format("tsv", (".tsv",), read_delimited, TsvWriter),
        Format("xlsx", (".xlsx",), read_excel, ExcelWriter),
        Format("jsonl", (".jsonl", ".ndjson", ".json"), read_json, JsonlWriter, True),
        Format("parquet", (".parquet",), read_parquet, ParquetWriter, True),
        Format("columns", (), read_columns, ColumnsWriter, True),
        Format("conllu", (".conllu",), read_conllu, ConlluWriter, True),
        Format("slashed", (), read_slashed, SlashedWriter, True),
        Format("spacy", (".spacy",), read_docbin, DocBinWriter, True),
        Format("html", (".html",), None, HtmlWriter),
    )
}
INPUT_FORMATS = [name for name, format in FORMATS.items() if format.reader]
OUTPUT_FORMATS = [name for name, format in FORMATS.items() if format.writer]
BY_SUFFIX = {suffix: format for format in FORMATS.values() for suffix in format.suffixes}
