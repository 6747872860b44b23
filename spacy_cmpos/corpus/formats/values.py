"""A record's values: finding its text, and fitting any value into a format that has fewer types."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from spacy_cmpos.corpus.formats.headings import places_of
from spacy_cmpos.errors import CmposError


def _as_string(value: Any) -> str:
    """Dates, decimals and the like, from a spreadsheet or Parquet."""
    return value.isoformat() if hasattr(value, "isoformat") else str(value)


to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_as_string).encode


def as_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, dict | list | bool):
        return json.dumps(value, ensure_ascii=False, default=_as_string)
    return "" if value is None or value != value else _as_string(value)  # NaN equals nothing.


def field_named(wanted: str, record: Mapping[str, Any]) -> str | None:
    """The record's own spelling of a name, whose case does not matter."""
    if wanted in record:
        return wanted
    places = places_of(wanted, names := list(record))
    return names[places[0]] if len(places) == 1 else None


def text_of(record: Mapping[str, Any], wanted: str) -> str:
    """The text in a field, or in a nested one such as "snippet.text" or "posts.0.text"."""
    value: Any = record
    for step in [wanted] if field_named(wanted, record) is not None else wanted.split("."):
        if isinstance(value, list):
            value = {str(place): item for place, item in enumerate(value)}
        if isinstance(value, dict) and (name := field_named(step, value)) is not None:
            value = value[name]
        elif value is not None:
            names = ", ".join(list(dict(leaves(record)))[:40]) or "none"
            raise CmposError(f"no field {wanted!r} (there are: {names}); use --text-column")
    if isinstance(value, dict | list | bytes):
        raise CmposError(f"the field {wanted!r} is not text")
    return as_text(value)


def leaves(record: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in record.items():
        if isinstance(value, dict):
            yield from leaves(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
