"""Finding the entries of a user's lexicon in a batch."""

from collections.abc import Mapping, Sequence

import numpy as np

from spacy_cmpos.resources.lexicon import Entry
from spacy_cmpos.text.batch import Batch
from spacy_cmpos.text.columns import LANG, Column
from spacy_cmpos.text.languages import language_of, map_label
from spacy_cmpos.text.phrases import PhraseFinder

TagsByLanguage = dict[str | None, str]


class FixedWords:
    def __init__(self, lexicon: Sequence[Entry], language_map: Mapping[str, str]) -> None:
        self.language_map = language_map
        self.finder: PhraseFinder[TagsByLanguage] = PhraseFinder()
        for word, (tag, *_), language in lexicon:
            self.finder.setdefault(word, {})[map_label(language, language_map)] = tag

    def tags(self, batch: Batch) -> Column:
        """The tag that each token must have, or None. Of entries that overlap, the longer wins."""
        tags, labels = np.full(len(batch), None), batch[LANG].toarray()
        for start, end, entry in sorted(self.finder.find(batch), key=lambda m: m[1] - m[0]):
            pairs = zip(batch.tokens[start:end], labels[start:end], strict=True)
            if tag := _tag_for(entry, [language_of(*pair, self.language_map) for pair in pairs]):
                tags[start:end] = tag
        return Column.of(tags.tolist())


def _tag_for(tags: TagsByLanguage, languages: list[str | None]) -> str | None:
    """An entry with a language holds where one of its tokens has that language, or none has any."""
    own = (tags[language] for language in [*filter(None, languages), None] if language in tags)
    return next(own, None if any(languages) else next(iter(tags.values())))
