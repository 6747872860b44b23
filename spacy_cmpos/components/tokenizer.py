"""`spacy_cmpos.SocialTokenizer.v1`."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_cmpos.components.special_cases import SpecialCases
from spacy_cmpos.errors import CmposError
from spacy_cmpos.text.tokens import split_text, with_whitespace

GIVEN_NORMS = "cmpos_norms"


def set_given_norms(doc: Doc) -> None:
    """A special case's NORM is noted in the Doc, so that it can outlast the normalizer's."""
    for index, norm in doc.user_data.get(GIVEN_NORMS, ()):
        doc[index].norm_ = norm


class SocialTokenizer:
    """Its special cases are all that it saves."""

    def __init__(self, vocab: Vocab) -> None:
        self.vocab = vocab
        self.rules = SpecialCases()

    def add_special_case(self, string: str, substrings: Sequence[Mapping[Any, str]]) -> None:
        """As for spaCy's tokenizer: `add_special_case("h&m", [{"ORTH": "h&m"}])`."""
        self.rules.add(string, substrings)

    def __call__(self, text: str) -> Doc:
        if not self.rules:
            return Doc(self.vocab, *with_whitespace(text, *split_text(text)))
        tokens, starts, norms = self.rules.apply(text, *split_text(text))
        doc = Doc(self.vocab, *with_whitespace(text, tokens, starts))
        if norms:
            doc.user_data[GIVEN_NORMS] = [(t.i, norms[t.idx]) for t in doc if t.idx in norms]
            set_given_norms(doc)
        return doc

    def pipe(self, texts: Iterable[str], batch_size: int = 1000) -> Iterator[Doc]:
        return map(self, texts)

    def to_bytes(self, **_: Any) -> bytes:
        return json.dumps(self.rules).encode() if self.rules else b""

    def from_bytes(self, data: bytes, **_: Any) -> "SocialTokenizer":
        self.rules = SpecialCases()
        try:
            for string, pieces in json.loads(data or b"{}").items():
                self.rules.add(string, pieces)
        except (ValueError, TypeError, AttributeError) as error:
            raise CmposError(f"the tokenizer's special cases are damaged ({error})") from None
        return self

    def to_disk(self, path: str | Path, **_: Any) -> None:
        if self.rules or Path(path).exists():
            Path(path).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, **_: Any) -> "SocialTokenizer":
        return self.from_bytes(Path(path).read_bytes() if Path(path).exists() else b"")
