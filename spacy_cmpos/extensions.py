"""The token extensions, read and written a whole Doc at a time."""

from collections.abc import Sequence
from functools import cache
from itertools import repeat
from typing import Any

from spacy.tokens import Doc, Token
from spacy.tokens.underscore import Underscore

from spacy_cmpos.text.languages import code_mixing_index

LANG = "lang"
CONFIDENCE = "tag_confidence"
MAX_SHARED_OFFSET = 4096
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

    `offsets` are those of the Doc's tokens, in characters.
    """

    def __init__(self, name: str) -> None:
        self.name = name
        self._key = _Keys(name).__getitem__
        if not Token.has_extension(name):
            Token.set_extension(name, default=None)

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return type(self), (self.name,)  # So that a spawned worker registers it too.

    def _definition(self) -> tuple[Any, ...]:
        """Its default, method, getter and setter, which a user may change at any time."""
        return Underscore.token_extensions.get(self.name) or (None,) * 4

    def read(self, doc: Doc, offsets: Sequence[int]) -> list[Any] | None:
        """The tokens' values, or None if the Doc plainly has none."""
        default, _, getter, _ = self._definition()
        if getter:
            return list(map(getter, doc))
        if not doc.user_data and default is None:
            return None
        return list(map(doc.user_data.get, map(self._key, offsets), repeat(default)))

    def read_all(self, doc: Doc) -> list[Any] | None:
        return self.read(doc, [token.idx for token in doc])

    def write(self, doc: Doc, offsets: Sequence[int], values: Sequence[Any]) -> None:
        if setter := self._definition()[3]:
            for token, value in zip(doc, values, strict=True):
                setter(token, value)
        else:
            doc.user_data.update(zip(map(self._key, offsets), values, strict=True))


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
    labels = (Extension(name).read_all(doc) or () for name in _LANGUAGE_EXTENSIONS)
    return code_mixing_index(next(filter(any, labels), ()))
