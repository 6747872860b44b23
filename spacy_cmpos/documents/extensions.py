"""The token extensions, read and written a whole Doc at a time."""

from collections.abc import Sequence
from functools import cache
from itertools import chain, islice, repeat
from typing import Any

from spacy.attrs import IDX
from spacy.tokens import Doc, Token
from spacy.tokens.underscore import Underscore

from spacy_cmpos.support.arrays import bounds_of
from spacy_cmpos.text.columns import LANG, MAIN_LANG, Column
from spacy_cmpos.text.mixing import Mixing

MAX_SHARED_OFFSET = 4096
_PLAIN = (None,) * 4
_LANGUAGE_EXTENSIONS: list[str] = []


@cache
class _Keys(dict[int, Any]):
    """spaCy's `user_data` key for the token at each offset. All Docs share the common ones."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __missing__(self, offset: int) -> Any:
        key = "._.", self.name, offset, None
        if offset < MAX_SHARED_OFFSET:
            self[offset] = key
        return key


class Extension:
    """`token._.name`, by way of `doc.user_data`, which is ten times as fast.

    It holds the column `column`. `offsets` are those of the Doc's tokens, in characters.
    """

    def __init__(self, name: str, column: str) -> None:
        self.name, self.column = name, column
        self._key = _Keys(name).__getitem__
        if not Token.has_extension(name):
            Token.set_extension(name, default=None)
        if column == LANG:
            _register_languages(name)

    def __reduce__(self) -> tuple[type, tuple[str, str]]:
        return type(self), (self.name, self.column)  # So that a spawned worker registers it too.

    def _definition(self) -> tuple[Any, ...]:
        """Its default, method, getter and setter, which a user may change at any time."""
        return Underscore.token_extensions.get(self.name) or _PLAIN

    def read(self, doc: Doc, offsets: Sequence[int]) -> list[Any]:
        default, _, getter, _ = self._definition()
        if getter:
            return list(map(getter, doc))
        if not doc.user_data:
            return [default] * len(offsets)
        return list(map(doc.user_data.get, map(self._key, offsets), repeat(default)))

    def is_plain(self) -> bool:
        """Whether it has no default, getter or setter, so that `user_data` is all that there is."""
        return self._definition() == _PLAIN

    def write(
        self, docs: Sequence[Doc], offsets: Sequence[int], values: Sequence[Any]
    ) -> list[dict[Any, Any]]:
        """The Docs' tokens are laid end to end. Returns the entries made in each `user_data`."""
        if setter := self._definition()[3]:
            for token, value in zip(chain(*docs), values, strict=True):
                setter(token, value)
            return []
        pairs = zip(map(self._key, offsets), values, strict=True)
        entries = [dict(islice(pairs, len(doc))) for doc in docs]
        for doc, own in zip(docs, entries, strict=True):
            doc.user_data.update(own)
        return entries


def _register_languages(name: str) -> None:
    if name not in _LANGUAGE_EXTENSIONS:
        _LANGUAGE_EXTENSIONS.append(name)
    for doc_name, getter in (("cmi", _code_mixing_index), (MAIN_LANG, _main_language)):
        if not Doc.has_extension(doc_name):
            Doc.set_extension(doc_name, getter=getter)


def _mixing(doc: Doc) -> Mixing | None:
    """Extensions are global, so this reads whichever language extension the Doc has values in."""
    offsets = doc.to_array(IDX).tolist()
    rows = (Extension(name, LANG).read(doc, offsets) for name in _LANGUAGE_EXTENSIONS)
    labels = next(filter(any, rows), None)
    return Mixing(Column.of(labels), bounds_of([len(labels)])) if labels else None


def _code_mixing_index(doc: Doc) -> float | None:
    return float(mixing.cmi[0]) if (mixing := _mixing(doc)) else None


def _main_language(doc: Doc) -> str | None:
    return mixing.main_languages.tolist()[0] if (mixing := _mixing(doc)) else None
