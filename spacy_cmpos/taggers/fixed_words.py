"""Finding the entries of a user's lexicon in a batch."""

from collections.abc import Mapping, Sequence

import numpy as np

from spacy_cmpos.resources.lexicon import Entry
from spacy_cmpos.text.batch import Batch
from spacy_cmpos.text.columns import LANG, TEXT, Column
from spacy_cmpos.text.languages import language_of, map_label
from spacy_cmpos.text.tokens import visible

TagsByLanguage = dict[str | None, str]


class FixedWords:
    def __init__(self, lexicon: Sequence[Entry], language_map: Mapping[str, str]) -> None:
        self.language_map = language_map
        self.entries: dict[str, TagsByLanguage] = {}
        for word, (tag, *_), language in lexicon:
            self.entries.setdefault(word.casefold(), {})[map_label(language, language_map)] = tag

    def tags(self, batch: Batch) -> Column:
        """The tag that each token must have, or None."""
        found = batch[TEXT].map(lambda token: self.entries.get(visible(token).casefold()))
        tags: list[str | None] = [None] * len(batch)
        entries, labels = found.toarray(), batch[LANG].toarray()
        for place in np.flatnonzero(found.look_up(bool)).tolist():
            language = language_of(batch.tokens[place], labels[place], self.language_map)
            tags[place] = _tag_for(entries[place], language)
        return Column.of(tags)


def _tag_for(tags: TagsByLanguage, language: str | None) -> str | None:
    """An entry with a language holds for words of that language, and for words with none."""
    return tags.get(language) or tags.get(None) or (None if language else next(iter(tags.values())))
