"""Parquet, through pyarrow, which is an extra."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, BinaryIO

from spacy_cmpos.corpus.formats.headings import wanted_column
from spacy_cmpos.corpus.formats.records import ADDED_FIELDS, post_of
from spacy_cmpos.corpus.formats.source import BadRow, InputFile
from spacy_cmpos.corpus.formats.tabular import TableWriter
from spacy_cmpos.corpus.formats.values import as_text, field_named, to_json
from spacy_cmpos.corpus.post import Post
from spacy_cmpos.errors import CmposError
from spacy_cmpos.support.batching import batched
from spacy_cmpos.text.batch import Batch
from spacy_cmpos.text.columns import COLUMNS, Column
from spacy_cmpos.text.tokens import without_surrogates

ROW_GROUP_BYTES = 16_000_000


def _arrow() -> Any:
    try:
        import pyarrow.parquet
    except ImportError:
        message = (
            'Parquet needs the parquet extra, which installs pyarrow: pip install ".[parquet]"'
        )
        raise CmposError(message) from None
    return pyarrow


def read_parquet(file: InputFile) -> Iterator[Post | BadRow]:
    """A row's number stands in for its line."""
    arrow, wanted = _arrow(), wanted_column(file)
    with file.binary() as stream:
        try:
            table = arrow.parquet.ParquetFile(stream, buffer_size=2**20, pre_buffer=False)
            types = {field.name: field.type for field in table.schema_arrow}
            replaced = ADDED_FIELDS if "tokens" in types else ()
            file.field_types = {name: types[name] for name in types if name not in replaced}
            file.text_field = field_named(wanted, types)
            records = (row for rows in table.iter_batches(1000) for row in rows.to_pylist())
            for number, record in enumerate(records, 1):
                try:
                    yield post_of(record, wanted, number)
                except CmposError as error:
                    yield BadRow(number, str(error), to_json(record) + "\n")
        except arrow.ArrowException as error:
            raise CmposError(f"{file.path} is not a whole Parquet file ({error})") from None


def _arrow_type(kind: Any) -> Any:
    """`kind` is Arrow's own, or a Python type. Values of any other type are written as text."""
    arrow = _arrow()
    if isinstance(kind, arrow.DataType):
        return kind
    names = {"int": "int64", "float": "double", "bool": "bool", "date": "date32"}
    names["datetime"] = "timestamp[us]"
    return arrow.type_for_alias(names.get(kind.__name__, "string"))


def _array(column: Column, kind: Any) -> Any:
    arrow, values = _arrow(), column.values.tolist()
    with suppress(TypeError, ValueError, OverflowError):
        return arrow.array(values, _arrow_type(kind)).take(column.codes)
    texts = [None if value is None else without_surrogates(as_text(value)) for value in values]
    return arrow.array(texts, _arrow_type(kind)).take(column.codes)


def _tokens(batch: Batch, columns: Sequence[str]) -> Any:
    """Each post's `tokens`, as a list of structs."""
    arrow, names = _arrow(), [name for name in columns if not COLUMNS[name].per_post]
    arrays = [_array(batch[name], COLUMNS[name].type) for name in names]
    tokens = arrow.StructArray.from_arrays(arrays, names)
    return arrow.ListArray.from_arrays(batch.post_bounds.astype("int32"), tokens)


class ParquetWriter(TableWriter):
    def added(self) -> dict[str, str]:
        if self.per_token:
            return super().added()
        return {name: name for name in ADDED_FIELDS[::-1] if name in (*self.columns, "tokens")}

    def render(self, posts: Sequence[Post], batch: Batch) -> Any:
        kinds = map(self.fields.get, self.kept(self.fields))
        arrays = list(map(_array, self.field_cells(posts, batch), kinds))
        for name in self.added():
            if name == "tokens":
                arrays.append(_tokens(batch, self.columns))
            else:
                column = batch.for_tokens(name) if self.per_token else batch[name]
                arrays.append(_array(column, COLUMNS[name].type if name in COLUMNS else int))
        return _arrow().Table.from_arrays(arrays, self.headings())

    def write(self, parts: Iterable[Any], stream: BinaryIO) -> None:
        arrow = _arrow()
        with arrow.parquet.ParquetWriter(stream, self.render([], Batch([], [])).schema) as file:
            for group in batched(parts, lambda table: table.nbytes, ROW_GROUP_BYTES):
                file.write_table(arrow.concat_tables(group))
