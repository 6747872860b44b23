"""The token extensions, read and written a whole Doc at a time."""

from collections.abc import Sequence
from typing import Any

from spacy.tokens import Doc, Token

from spacy_cmpos.text.languages import code_mixing_index

LANG = "lang"
CONFIDENCE = "tag_confidence"
_LANGUAGE_EXTENSIONS: list[str] = []


class Extension:
    """`token._.name`, by way of `doc.user_data`, which is ten times as fast.

    `offsets` are the tokens' character offsets, under which spaCy files the values.
    """

    def __init__(self, name: str) -> None:
        self.name = name
        if not Token.has_extension(name):
            Token.set_extension(name, default=None)

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return type(self), (self.name,)  # So that a spawned worker registers it too.

    def read(self, doc: Doc, offsets: Sequence[int]) -> list[Any] | None:
        """The tokens' values, or None if the Doc plainly has none."""
        default, _, getter, _ = Token.get_extension(self.name) or (None,) * 4
        if getter:
            return list(map(getter, _tokens_at(doc, offsets)))
        if not doc.user_data and default is None:
            return None
        name, get = self.name, _user_data(doc).get
        return [get(("._.", name, offset, None), default) for offset in offsets]

    def write(self, doc: Doc, offsets: Sequence[int], values: Sequence[Any]) -> None:
        *_, setter = Token.get_extension(self.name) or (None,)
        if setter:
            for token, value in zip(_tokens_at(doc, offsets), values, strict=True):
                setter(token, value)
        else:
            name, data = self.name, _user_data(doc)
            for offset, value in zip(offsets, values, strict=True):
                data["._.", name, offset, None] = value


def _user_data(doc: Doc) -> dict[Any, Any]:
    return doc.user_data  # spaCy declares its keys as strings, and uses tuples.


def _tokens_at(doc: Doc, offsets: Sequence[int]) -> list[Token]:
    tokens = {token.idx: token for token in doc}
    return [tokens[offset] for offset in offsets]


class Languages(Extension):
    """The word languages, from which `doc._.cmi` is derived."""

    def __init__(self, name: str = LANG) -> None:
        super().__init__(name)
        if not Doc.has_extension("cmi"):
            Doc.set_extension("cmi", getter=_code_mixing_index)
        if name not in _LANGUAGE_EXTENSIONS:
            _LANGUAGE_EXTENSIONS.append(name)


def _code_mixing_index(doc: Doc) -> float | None:
    """Extensions are global, so this reads whichever language extension the Doc has values in."""
    offsets = [token.idx for token in doc]
    labels = (Extension(name).read(doc, offsets) or () for name in _LANGUAGE_EXTENSIONS)
    return code_mixing_index(next(filter(any, labels), ()))
