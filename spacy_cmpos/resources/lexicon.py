"""Word lists. A row is `spelling|spelling`, `TAG|TAG` and, if it matters, a language."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from spacy_cmpos.errors import CmposError, located
from spacy_cmpos.support.files import DATA, read_rows
from spacy_cmpos.text.languages import INDIAN_LANGUAGES

BUILT_IN = "builtin"
LEXICONS = DATA / "lexicons"
# The paper's three classes.
BROAD_CLASSES = {"PRON": "PNON", "VERB": "VERB", "AUX": "VERB", "CCONJ": "CONJ", "SCONJ": "CONJ"}


class Entry(NamedTuple):
    word: str
    tags: tuple[str, ...]  # the commonest first
    language: str | None


def read_lexicon(
    path: Path, language: str | None = None, allowed: Sequence[str] | None = None
) -> list[Entry]:
    """`language` is for the rows that name none. With `allowed`, each word has one of those."""
    entries: list[Entry] = []
    fixed: dict[tuple[str, str | None], str] = {}
    for line, cells in read_rows(path):
        if not entries and cells[0].casefold() == "word" and "tag" in map(str.casefold, cells):
            continue
        if len(cells) not in (2, 3):
            message = "expected a word, its tag and perhaps its language, parted by tabs"
            raise CmposError(located(path, line, message))
        if " " in cells[0]:
            message = f"{cells[0]!r} is more than one token; give each word a row"
            raise CmposError(located(path, line, message))
        tags, own = tuple(cells[1].split("|")), cells[2].casefold() if cells[2:] else language
        if allowed is not None and tags[0] not in allowed:
            message = f"{tags[0]} is not one of the model's tags: {' '.join(allowed)}"
            raise CmposError(located(path, line, message))
        for word in filter(None, cells[0].split("|")):
            if allowed and fixed.setdefault((word.casefold(), own), tags[0]) != tags[0]:
                raise CmposError(located(path, line, f"{word!r} already has another tag"))
            entries.append(Entry(word, tags, own))
    return entries


def built_in_lexicon(languages: Iterable[str] = (*INDIAN_LANGUAGES, "en", "ne")) -> list[Entry]:
    paths = (LEXICONS / f"{code}.tsv" for code in languages)
    return [entry for path in paths if path.exists() for entry in read_lexicon(path, path.stem)]


def paper_dictionaries() -> list[Entry]:
    """The pronouns, verbs and conjunctions of the Indian lexicons."""
    return [
        Entry(word, (BROAD_CLASSES[tags[0]],), language)
        for word, tags, language in built_in_lexicon(INDIAN_LANGUAGES)
        if tags[0] in BROAD_CLASSES
    ]
