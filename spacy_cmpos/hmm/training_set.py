"""Labelled sentences from several sources, as the arrays that both emission models learn from."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from spacy_cmpos.hmm.traits import NO_LANGUAGE, WordClasses, describe, make_describer
from spacy_cmpos.kernels.hashing import mix_arrays
from spacy_cmpos.support.arrays import Array
from spacy_cmpos.support.batching import flatten
from spacy_cmpos.text.batch import Batch
from spacy_cmpos.text.words import HASH, Words, words_of


@dataclass(frozen=True)
class LabelledSentences:
    """One source's sentences. A word with no label serves only as its neighbours' context."""

    tokens: Sequence[Sequence[str]]
    labels: Sequence[Sequence[str | None]]
    languages: Sequence[Sequence[str | None]] | None = None
    weight: float = 1.0
    auxiliary: bool = False  # It adds vocabulary, but not its conventions, tags or transitions.
    word_list: bool = False  # Its sentences are single words, out of any context.


@dataclass(frozen=True)
class TrainingSet:
    """A type is a word as typed, with a language or none, in one source."""

    tag_count: int
    words: Words
    transition_weights: Array  # (sentences,)
    tags: Array  # (words,), -1 for none
    languages: Array  # (words,)
    weights: Array  # (words,)
    types: Array  # (2, words): each word's type with its language, and without
    traits: Array  # (types, traits)
    type_sources: Array  # (types,): 0 for the main sources, and a number for each auxiliary one
    type_is_listed: Array  # (types,): whether it comes from a word list

    @classmethod
    def build(
        cls,
        sources: Sequence[LabelledSentences],
        labels: Sequence[str],
        languages: Sequence[str],
        classes: WordClasses,
        table: int,
        trait_count: int,
    ) -> "TrainingSet":
        sentences = flatten(source.tokens for source in sources)
        words = words_of(Batch(flatten(sentences), list(map(len, sentences))), table)
        source_of = np.repeat(np.arange(len(sources)), [len(source.tokens) for source in sources])
        word_sources = np.repeat(source_of, np.diff(words.sentence_bounds))
        weights = np.array([source.weight for source in sources])
        auxiliary = np.array([source.auxiliary for source in sources])
        listed = np.array([source.word_list for source in sources])

        tags = _numbered(flatten(flatten(source.labels for source in sources)), labels, 0, -1)
        given = flatten(s.languages or ([None] * len(w) for w in s.tokens) for s in sources)
        spoken = _numbered(flatten(given), languages, 1, NO_LANGUAGE)[words.positions]
        views = np.array([spoken, np.zeros_like(spoken)], np.uint8)

        group = np.where(auxiliary | listed, np.arange(len(sources)) + 1, 0)[word_sources]
        identities = mix_arrays(words.spans[:, HASH], views.astype(np.int64) + (group << 8))
        _, first, types = np.unique(identities.ravel(), return_index=True, return_inverse=True)
        first_view, first_word = divmod(first, len(words.spans))
        traits = describe(
            words,
            first_word,
            views[first_view, first_word],
            make_describer(classes, table),
            trait_count,
        )
        return cls(
            tag_count=len(labels),
            words=words,
            transition_weights=(weights * ~(auxiliary | listed))[source_of],
            tags=tags[words.positions],
            languages=views[0],
            weights=weights[word_sources],
            types=types.reshape(2, -1),
            traits=traits,
            type_sources=(group * auxiliary[word_sources])[first_word],
            type_is_listed=listed[word_sources[first_word]],
        )


def _numbered(values: list[str | None], known: Sequence[str], start: int, missing: int) -> Array:
    numbers: dict[str | None, int] = {value: number for number, value in enumerate(known, start)}
    return np.array([numbers.get(value, missing) for value in values], np.int64)
