"""`doc.noun_chunks`, from parts of speech. English and the Indian languages order them alike."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

# Each token is read as one letter, a capital if it starts a sentence.
_LETTERS = {"DET": "d", "ADV": "r", "ADJ": "a", "NUM": "m", "NOUN": "n", "PROPN": "p"}
_CHUNK = re.compile(r"d{0,2}(?:r{0,2}a|m){0,6}[np]+")
_SENTENCE = re.compile(r".[^A-Z]*")


def give_noun_chunks(vocab: Vocab) -> None:
    own: Any = vocab.get_noun_chunks
    if getattr(own, "func", None) is not _noun_chunks:
        vocab.get_noun_chunks = partial(_noun_chunks, own)  # type: ignore[assignment]


def _noun_chunks(
    own: Callable[..., Any] | None, tokens: Doc | Span
) -> Iterator[tuple[int, int, int]]:
    """Determiners, then numbers and adjectives with their adverbs, then nouns or names.

    A language's `own` chunker is better, but only works on a parsed Doc.
    """
    doc = tokens.doc
    if own and doc.has_annotation("DEP"):
        yield from own(tokens)
        return
    label, letters = doc.vocab.strings.add("NP"), ""
    for token in doc:
        letter = _LETTERS.get(token.pos_, "x")
        letters += letter.upper() if token.is_sent_start else letter
    for sentence in _SENTENCE.finditer(letters):
        for chunk in _CHUNK.finditer(sentence[0].lower()):
            yield sentence.start() + chunk.start(), sentence.start() + chunk.end(), label
