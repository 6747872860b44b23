"""What the part-of-speech and the language tagger share: an HMM, and ways to steer it."""

from collections.abc import Mapping

import numpy as np

from spacy_cmpos.hmm.model import Model
from spacy_cmpos.support.arrays import Array
from spacy_cmpos.support.storage import State
from spacy_cmpos.taggers.base import StoredTagger
from spacy_cmpos.text.batch import Batch
from spacy_cmpos.text.characters import SIGN
from spacy_cmpos.text.columns import LANG, Column
from spacy_cmpos.text.languages import language_of, map_label
from spacy_cmpos.text.tokens import kind_of
from spacy_cmpos.text.words import FLAGS, Words, words_of

OPEN = -1  # In place of a label's number: the model is to choose.
_DEPENDS_ON_WORD = -2
MAX_REMEMBERED_LABELS = 1000


class LanguageNumbers(dict[str | None, int]):
    """A number for each label as users write it: the one in `known`, or else `default`."""

    def __init__(
        self, known: Mapping[str | None, int], default: int, language_map: Mapping[str, str]
    ) -> None:
        self.known, self.default, self.language_map = known, default, language_map

    def __missing__(self, label: str | None) -> int:
        language = map_label(label, self.language_map) or ""
        number = _DEPENDS_ON_WORD if "|" in language else self.known.get(language, self.default)
        if len(self) < MAX_REMEMBERED_LABELS:
            self[label] = number
        return number


class HmmTagger(StoredTagger):
    """`language_map` turns language labels as users write them into the model's.

    `kind_labels` gives a label by rule to some of the tokenizer's kinds of token, such as URLs.
    """

    def __init__(
        self, model: Model, language_map: Mapping[str, str], kind_labels: Mapping[str, str]
    ) -> None:
        self.kind_labels = dict(kind_labels)
        self.model = model
        self.language_map = dict(language_map)
        self.labels = model.labels
        self.numbers: dict[str | None, int] = {tag: i for i, tag in enumerate(model.labels)}

    def number_of(self, label: str | None) -> int:
        return self.numbers.get(label, OPEN)

    def kind_numbers(self, batch: Batch, words: Words) -> Array:
        """For each word, the number of the label that its kind gives it, or OPEN."""
        numbers = np.empty(len(words.spans), np.int64)
        numbers.fill(OPEN)
        if self.kind_labels:
            places, kinds = batch.derive(_special_words, self.model.characters)
            if kinds:
                numbers[places] = list(map(self.number_of, map(self.kind_labels.get, kinds)))
        return numbers

    def language_numbers(self, batch: Batch, numbers: LanguageNumbers) -> Array:
        """For each token, what `numbers` gives for the language that the batch has for it."""

        labels, codes = batch[LANG]
        by_label = list(map(numbers.__getitem__, labels.tolist()))
        found = np.array(by_label, np.int64).take(codes)
        if _DEPENDS_ON_WORD in by_label:
            for token in (found == _DEPENDS_ON_WORD).nonzero()[0].tolist():
                language = language_of(batch.tokens[token], labels[codes[token]], self.language_map)
                found[token] = numbers.known.get(language, numbers.default)
        return found

    def to_state(self) -> State:
        return {
            "model": self.model.to_state(),
            "language_map": self.language_map,
            "kind_labels": self.kind_labels,
        }


def _special_words(batch: Batch, table: int) -> tuple[Array, list[str]]:
    """The words that may be more than plain words or punctuation, and the kind of each."""
    words = words_of(batch, table)
    places = (words.spans[:, FLAGS] & SIGN).nonzero()[0]
    if not len(places):
        return places, []
    return places, [kind_of(token) or "" for token in batch.tokens_at(words.positions[places])]


def per_token(values: Array, words: Words, batch: Batch, blank: int) -> Array:
    """Spread a value for each word over the tokens. Blank tokens get `blank`."""
    if len(values) == len(batch):
        return values
    spread = np.full(len(batch), blank, values.dtype)
    spread[words.positions] = values
    return spread


def keeping(given: Column, predicted: Column) -> Column:
    """The given labels as they were written, and predicted ones where none was given."""
    is_given = given.look_up(bool).astype(bool)
    codes = np.where(
        is_given, given.codes.astype(np.int64) + len(predicted.values), predicted.codes
    )
    return Column(np.concatenate([predicted.values, given.values]), codes)
