"""Word lists. A row is `spelling|spelling`, `TAG|TAG` and, if it matters, a language."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from spacy_cmpos.errors import CmposError, located
from spacy_cmpos.support.files import DATA, read_rows
from spacy_cmpos.text.languages import INDIAN_LANGUAGES, map_label
from spacy_cmpos.text.phrases import folded

BUILT_IN = "builtin"
LEXICONS = DATA / "lexicons"
# The paper's three classes.
BROAD_CLASSES = {"PRON": "PNON", "VERB": "VERB", "AUX": "VERB", "CCONJ": "CONJ", "SCONJ": "CONJ"}


class Entry(NamedTuple):
    word: str
    tags: tuple[str, ...]  # the commonest first
    language: str | None


def _rows(path: Path) -> Iterator[tuple[int, list[str], tuple[str, ...], str | None]]:
    """Each row's line, spellings, tags and language."""
    for place, (line, cells) in enumerate(read_rows(path)):
        if place == 0 and cells[0].casefold() == "word" and "tag" in map(str.casefold, cells):
            continue
        if len(cells) not in (2, 3):
            message = "expected a word, its tag and perhaps its language, parted by tabs"
            raise CmposError(located(path, line, message))
        spellings = [word.strip() for word in cells[0].split("|") if word.strip()] or [cells[0]]
        yield (
            line,
            spellings,
            tuple(cells[1].split("|")),
            cells[2].casefold() if cells[2:] else None,
        )


def read_dictionary(path: Path, language: str | None = None) -> list[Entry]:
    """A word list as evidence for training. `language` is for the rows that name none."""
    entries = []
    for line, spellings, tags, own in _rows(path):
        for word in spellings:
            if " " in word:
                raise CmposError(located(path, line, f"{word!r} is several words; give each a row"))
            entries.append(Entry(word, tags, own or language))
    return entries


def read_lexicon(
    path: Path, tags: Sequence[str], languages: Sequence[str], language_map: Mapping[str, str]
) -> list[Entry]:
    """A word list that fixes tags. A row that could never apply is an error."""
    entries, fixed = [], dict[tuple[str, str | None], str]()
    for line, spellings, own_tags, label in _rows(path):
        tag, language = own_tags[0], map_label(label, language_map)
        for word in spellings:
            if tag not in tags:
                fault = f"{tag} is not one of the model's tags: {' '.join(tags)}"
            elif language and language not in languages:
                fault = f"{label} is not one of the model's languages: {' '.join(languages)}"
            elif not folded(word):
                fault = f"{word!r} has nothing visible to match"
            elif fixed.setdefault((folded(word), language), tag) != tag:
                fault = f"{word!r} already has another tag"
            else:
                entries.append(Entry(word, own_tags, label))
                continue
            raise CmposError(located(path, line, fault))
    return entries


def built_in_lexicon(languages: Iterable[str] = (*INDIAN_LANGUAGES, "en", "ne")) -> list[Entry]:
    return [
        entry
        for code in languages
        for path in lexicon_files(code)
        for entry in read_dictionary(path, code)
    ]


def lexicon_files(language: str) -> list[Path]:
    """English has two: its function words, and informal spellings of the words that WordNet has."""
    return sorted(LEXICONS.glob(f"{language}*.tsv"))


def paper_dictionaries() -> list[Entry]:
    """The pronouns, verbs and conjunctions of the Indian lexicons."""
    return [
        Entry(word, (BROAD_CLASSES[tags[0]],), language)
        for word, tags, language in built_in_lexicon(INDIAN_LANGUAGES)
        if tags[0] in BROAD_CLASSES
    ]
