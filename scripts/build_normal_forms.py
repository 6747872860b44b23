"""Build the table of normal forms from the lexicons. Usage: build_normal_forms.py DATA_FOLDER"""

import re
import sys
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np

from scripts.bundled_mix import romanisations
from scripts.public_data import PublicData
from spacy_cmpos.kernels.hashing import KEY_MASK, mix_arrays
from spacy_cmpos.resources.lexicon import lexicon_files
from spacy_cmpos.resources.wordnet import built_in_wordnet
from spacy_cmpos.support.arrays import bounds_of
from spacy_cmpos.support.files import read_rows
from spacy_cmpos.support.storage import pack
from spacy_cmpos.taggers.normalizer import LANGUAGE_NUMBERS, TABLE_FILE, TAG_NUMBERS
from spacy_cmpos.text.batch import Batch
from spacy_cmpos.text.languages import ENGLISH, INDIAN_LANGUAGES, NAME
from spacy_cmpos.text.normal_forms import ANY_TAG, EXACT, SQUEEZED, spelling_hashes
from spacy_cmpos.text.words import words_of

MIN_WORDNET_USES = 4
CONTENT_TAGS = ("ADJ", "NOUN", "VERB")


class Spelling(NamedTuple):
    text: str
    form: str
    tags: list[int]
    rank: tuple[int, int]  # Of the forms that share a spelling, the lowest rank wins.


def without_misspelt_heads(rows: list[list[str]]) -> list[list[str]]:
    """The list of function words also has rows such as "gud", which must give way to "good|gud"."""
    variants = {word for words, _ in rows for word in words.split("|")[1:]}
    misspelt = variants - built_in_wordnet().rows.keys()
    return [
        [words, tags]
        for words, tags in rows
        if words.split("|")[0] not in misspelt or tags.split("|")[0] not in CONTENT_TAGS
    ]


def spellings(data: PublicData, language: str) -> list[Spelling]:
    typed = romanisations(data, language) if language in INDIAN_LANGUAGES else {}
    found, rows = [], [row for path in lexicon_files(language) for _, row in read_rows(path)]
    if language == ENGLISH:
        rows = without_misspelt_heads(rows)
    for words, tags in rows:
        form, *others = words = words.split("|")
        numbers = [TAG_NUMBERS[tag] for tag in tags.split("|") if tag in TAG_NUMBERS]
        if form.isascii():
            extra = {roman for word in others for roman in typed.get(word, ())}
            for source, texts in enumerate([[form], others, sorted(extra)]):
                found += [Spelling(text, form, numbers, (source, -len(words))) for text in texts]
    if language == ENGLISH:
        # So that "goooood" finds "good", and "superrr" does not stop at "superr".
        wordnet = built_in_wordnet()
        common = (word for word in wordnet.rows if sum(wordnet.get(word)[:4]) >= MIN_WORDNET_USES)
        found += [Spelling(w, w, [], (2, 0)) for w in common if re.search(r"([a-z])\1", w)]
    return found


def entries(found: list[Spelling], merges_squeezed: bool) -> dict[tuple[int, int], str]:
    """The form for each hash of a spelling and each tag."""
    words = words_of(Batch([spelling.text for spelling in found], [len(found)]))
    exact, squeezed = defaultdict(list), defaultdict(set)
    for place, hashes in zip(words.positions, spelling_hashes(words).tolist(), strict=True):
        exact[hashes[EXACT]].append(spelling := found[place])
        for tag in spelling.tags if merges_squeezed and hashes[SQUEEZED] else ():
            squeezed[~hashes[SQUEEZED], tag].add(spelling.form)
    exact.pop(0, None)
    # A wrong merge is worse than a missed one, so a squeezed spelling must fit just one form.
    table = {key: forms.pop() for key, forms in squeezed.items() if len(forms) == 1}
    for spelling_hash, rivals in exact.items():
        table[spelling_hash, ANY_TAG] = usual = min(rivals, key=lambda rival: rival.rank).form
        for tag in {tag for rival in rivals for tag in rival.tags}:
            fitting = (rival for rival in rivals if tag in rival.tags)
            best = min(fitting, key=lambda r: (r.rank[0] == 2, r.tags.index(tag) > 0, r.rank))
            if best.form != usual and best.rank[0] < 2:
                table[spelling_hash, tag] = best.form
    return table


def main():
    data, keys, forms = PublicData(Path(sys.argv[1])), [], []
    for language in (*INDIAN_LANGUAGES, ENGLISH, NAME):
        table = entries(spellings(data, language), language in INDIAN_LANGUAGES)
        hashes, tags = np.array(list(table), np.int64).T
        keys += mix_arrays(mix_arrays(hashes, LANGUAGE_NUMBERS[language]), tags).tolist()
        forms += table.values()
    keys = np.array(keys)
    low, kept = np.unique(keys & KEY_MASK, return_index=True)
    distinct, numbers = np.unique(np.array(forms, object)[kept], return_inverse=True)
    arrays = {
        "keys": low.astype("<u4"),
        "checks": (keys[kept] >> 32).astype("<u4"),
        "forms": numbers.astype("<i4"),
        "bounds": bounds_of(map(len, distinct)).astype("<i4"),
    }
    state = {name: array.tobytes() for name, array in arrays.items()}
    TABLE_FILE.write_bytes(pack(state | {"letters": "".join(distinct).encode("ascii")}))
    print(f"{len(distinct):,} forms, {len(low):,} keys, {TABLE_FILE.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
