"""Turning dictionaries and WordNet into the hashed table that a model carries."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from spacy_cmpos.errors import CmposError
from spacy_cmpos.hmm import traits as trait
from spacy_cmpos.hmm.traits import NO_LANGUAGE, WordClasses, describe, make_describer
from spacy_cmpos.kernels.hashing import KEY_MASK, mix_arrays
from spacy_cmpos.kernels.keys import index_keys
from spacy_cmpos.resources.lexicon import Entry
from spacy_cmpos.support.arrays import Array, read_array
from spacy_cmpos.support.storage import State, require
from spacy_cmpos.text.batch import Batch
from spacy_cmpos.text.characters import LATEST_TABLE
from spacy_cmpos.text.words import words_of

MAX_DESCRIPTIONS = 2**16
SPELLINGS = {trait.LISTED_PLAIN: trait.PLAIN, trait.LISTED_SOUND: trait.SOUND}
NO_CLASSES = WordClasses(
    index_keys(np.empty(0)), np.empty(0, np.uint16), np.zeros((1, 3), np.uint32)
)

Description = tuple[str, str, str]


def spellings_of(tokens: Sequence[str], table: int = LATEST_TABLE) -> tuple[Array, Array]:
    """The indexes of the tokens that are not blank, and their traits."""
    words = words_of(Batch(tokens, [len(tokens)]), table)
    count = len(words.spans)
    return words.positions, describe(
        words, np.arange(count), np.zeros(count, np.uint8), make_describer(NO_CLASSES, table)
    )


def _keys(column: int, forms: Array, languages: Array | int) -> list[int]:
    columns = np.full(len(forms), column)
    return (mix_arrays(mix_arrays(columns, forms), languages) & KEY_MASK).tolist()


def _merged(entries: Iterable[Entry]) -> Description:
    """One description for all the entries that share a spelling."""
    main, languages = set(), set()
    every: set[str] = set()
    for entry in entries:
        main.add(entry.tags[0])
        every.update(entry.tags)
        languages.add(entry.language or "any")
    first = " ".join(sorted(main))
    return first, " ".join([first, "/", *sorted(every)]), " ".join(sorted(languages))


def _dictionary_descriptions(
    dictionary: Sequence[Entry], languages: Sequence[str], table: int
) -> dict[int, Description]:
    positions, traits = spellings_of([entry.word for entry in dictionary], table)
    entries = [dictionary[position] for position in positions]
    numbers = {language: number for number, language in enumerate(languages, 1)}
    own = np.array([numbers.get(entry.language or "", NO_LANGUAGE) for entry in entries], np.int64)
    groups = defaultdict(list)
    for column, form in SPELLINGS.items():
        for language in (NO_LANGUAGE, own):
            for key, entry in zip(_keys(column, traits[:, form], language), entries, strict=True):
                groups[key].append(entry)
    return {key: _merged(group) for key, group in groups.items()}


def build_classes(
    dictionary: Sequence[Entry],
    wordnet: Mapping[str, tuple[str, str]],
    languages: Sequence[str],
    table: int,
    base: WordClasses,
) -> WordClasses:
    """Add word lists to `base`. `wordnet` gives each word's main class and all its classes."""
    if not dictionary and not wordnet:
        return base
    positions, traits = spellings_of(list(wordnet), table)
    classes = list(wordnet.values())
    keys = _keys(trait.WORDNET, traits[:, trait.PLAIN], NO_LANGUAGE)
    described = {key: (*classes[place], "en") for key, place in zip(keys, positions, strict=True)}
    described |= _dictionary_descriptions(dictionary, languages, table)

    distinct = sorted(set(described.values()))
    rows = {description: row for row, description in enumerate(distinct, len(base.descriptions))}
    if len(base.descriptions) + len(rows) > MAX_DESCRIPTIONS:
        raise CmposError(f"the dictionary has over {MAX_DESCRIPTIONS:,} combinations of classes")
    hashed = [[zlib.crc32(part.encode()) for part in description] for description in distinct]
    all_keys, first = np.unique(np.r_[list(described), base.index.keys], return_index=True)
    entries = np.r_[[rows[description] for description in described.values()], base.entries]
    descriptions = np.r_[base.descriptions, np.array(hashed, np.uint32).reshape(-1, 3)]
    return WordClasses(index_keys(all_keys), entries[first].astype(np.uint16), descriptions)


def classes_to_state(classes: WordClasses) -> State:
    return {
        "keys": classes.index.keys.tobytes(),
        "entries": classes.entries.tobytes(),
        "descriptions": classes.descriptions.tobytes(),
    }


def classes_from_state(state: State) -> WordClasses:
    index = index_keys(read_array(state["keys"], "<u4"))
    entries = read_array(state["entries"], "<u2")
    descriptions = read_array(state["descriptions"], "<u4").reshape(-1, 3)
    require(len(entries) == len(index.keys), "word list keys and entries differ in number")
    require(entries.max(initial=0) < len(descriptions), "a word list entry points nowhere")
    return WordClasses(index, entries, descriptions)
