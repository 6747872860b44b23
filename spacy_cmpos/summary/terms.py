"""The words and phrases that a summary counts."""

import re
from functools import cache
from typing import NamedTuple

import numpy as np

from spacy_cmpos.corpus.batches import batch_of
from spacy_cmpos.corpus.post import Post
from spacy_cmpos.resources.lexicon import read_dictionary
from spacy_cmpos.support.arrays import Array, run_numbers
from spacy_cmpos.support.files import DATA
from spacy_cmpos.taggers.normalizer import Normalizer
from spacy_cmpos.text.batch import Batch
from spacy_cmpos.text.columns import LANG, NORM, POS, TEXT
from spacy_cmpos.text.languages import NAME, map_label

LISTS = {
    "nouns": "Nouns",
    "names": "Names",
    "adjectives": "Adjectives",
    "verbs": "Verbs",
    "noun_phrases": "Noun phrases",
    "address": "Forms of address",
}
# Each token is read as one letter, so that a phrase can be one pattern.
_LETTERS = {"NOUN": "n", "PROPN": "p", "ADJ": "a", "VERB": "v"}
_LIST_OF = {"n": "nouns", "p": "names", "a": "adjectives", "v": "verbs", "h": "address"}
_PHRASE = re.compile(rb"(?<![np])(?:a{1,2}n{1,2}|[np]{1,2}n)(?!n)")

Term = tuple[str, str, str]  # Its list, its normal form and its spelling.


class Terms(NamedTuple):
    """Each use of a term, as the term's place in `distinct` and the number of the post."""

    distinct: list[Term]
    numbers: Array
    posts: Array


@cache
def _forms_of_address() -> dict[str, set[str | None]]:
    """The languages in which each normal form is one: "mone" is in Malayalam, not in Bengali."""
    entries = read_dictionary(DATA / "address.tsv")
    posts = [Post([word], [language], list(tags), list(tags)) for word, tags, language in entries]
    batch = batch_of(posts, [LANG, POS])
    Normalizer().annotate(batch)
    languages: dict[str, set[str | None]] = {}
    for (word, _, language), norm in zip(entries, batch[NORM].tolist(), strict=True):
        for form in (word, norm):
            languages.setdefault(form, {None, NAME}).add(language)
    return languages


def _is_word(norm: str) -> bool:
    return len(norm) > 1 and norm[0].isalpha()  # An initial by itself names nobody.


def _letters(batch: Batch) -> Array:
    letters = batch[POS].look_up(lambda pos: ord(_LETTERS.get(pos, " "))).astype(np.uint8)
    norms, address = batch[NORM], _forms_of_address()
    kinds = norms.look_up(lambda norm: 2 if norm in address else _is_word(norm))
    letters[kinds == 0] = ord(" ")
    places = np.flatnonzero((kinds == 2) & ((letters == ord("n")) | (letters == ord("p"))))
    labels = batch[LANG].map(map_label).toarray()[places]
    pairs = zip(labels, norms.values[norms.codes[places]], strict=True)
    letters[places[[label in address[norm] for label, norm in pairs]]] = ord("h")
    return letters


def terms_of(batch: Batch) -> Terms:
    letters, post_of = _letters(batch), run_numbers(batch.post_bounds)
    (spellings, spelling_codes), norms = batch[TEXT], batch[NORM]
    places = np.flatnonzero(letters != ord(" "))
    keys = (norms.codes[places].astype(np.int64) * len(spellings) + spelling_codes[places]) << 8
    _, first, numbers = np.unique(keys | letters[places], return_index=True, return_inverse=True)
    distinct = list(
        zip(
            map(_LIST_OF.__getitem__, letters[places[first]].tobytes().decode()),
            norms.values[norms.codes[places[first]]].tolist(),
            map(str.lower, spellings[spelling_codes[places[first]]].tolist()),
            strict=True,
        )
    )
    # A gap before each post keeps a phrase from running on into the next.
    parted = np.insert(letters, batch.post_bounds[:-1], ord(" "))
    token_at = (
        np.cumsum(np.insert(np.ones(len(letters), int), batch.post_bounds[:-1], 0)) - 1
    ).tolist()
    forms, tokens, starts = norms.tolist(), batch.tokens, []
    for match in _PHRASE.finditer(parted.tobytes()):
        starts.append(start := token_at[match.start()])
        span = slice(start, start + len(match[0]))
        distinct.append(("noun_phrases", " ".join(forms[span]), " ".join(tokens[span]).lower()))
    numbers = np.concatenate([numbers, np.arange(len(first), len(distinct))])
    return Terms(distinct, numbers, post_of[np.concatenate([places, np.array(starts, int)])])
