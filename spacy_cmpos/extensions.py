"""The token extensions, read and written a whole Doc at a time."""

from collections.abc import Iterator, Sequence
from typing import Any

from spacy.tokens import Doc, Token

from spacy_cmpos.text.languages import code_mixing_index

LANG = "lang"
CONFIDENCE = "tag_confidence"
_LANGUAGE_EXTENSIONS: list[str] = []


class Extension:
    """`token._.name`, by way of `doc.user_data`, which is ten times as fast."""

    def __init__(self, name: str) -> None:
        self.name = name
        if not Token.has_extension(name):
            Token.set_extension(name, default=None)

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return type(self), (self.name,)  # So that a spawned worker registers it too.

    def read(self, tokens: Sequence[Token]) -> list[Any] | None:
        """The values of some tokens of one Doc, or None if it plainly has none."""
        default, _, getter, _ = Token.get_extension(self.name) or (None,) * 4
        if getter:
            return list(map(getter, tokens))
        data, name = _user_data(tokens[0].doc) if tokens else {}, self.name
        if not data and default is None:
            return None
        return [data.get(("._.", name, token.idx, None), default) for token in tokens]

    def write(self, tokens: Sequence[Token], values: Iterator[Any]) -> None:
        """Give some tokens of one Doc the next of `values`."""
        setter = (Token.get_extension(self.name) or (None,))[-1]
        data, name = _user_data(tokens[0].doc), self.name
        for token, value in zip(tokens, values, strict=False):
            if setter:
                setter(token, value)
            else:
                data["._.", name, token.idx, None] = value


def _user_data(doc: Doc) -> dict[Any, Any]:
    return doc.user_data  # spaCy declares its keys as strings, and uses tuples.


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
    labels = (Extension(name).read(list(doc)) or () for name in _LANGUAGE_EXTENSIONS)
    return code_mixing_index(next(filter(any, labels), ()))
