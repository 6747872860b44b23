"""Finding the posts that mention each of a list of topics."""

import re
from collections import defaultdict
from itertools import combinations, takewhile
from pathlib import Path

import numpy as np
import regex

from spacy_cmpos.errors import CmposError, located
from spacy_cmpos.support.arrays import run_numbers
from spacy_cmpos.support.files import read_rows
from spacy_cmpos.text.batch import Batch
from spacy_cmpos.text.columns import NORM, TEXT
from spacy_cmpos.text.phrases import PhraseFinder, folded
from spacy_cmpos.text.tags import PROJECT_TAGS

MIN_PREFIX = 3  # A shorter name starts too many hashtags: #violence is not about Vi.
MAX_PARTS = 12
_TRAILING_TAG = re.compile(rf" (?:{'|'.join(PROJECT_TAGS - {'X'})})(?: [a-z]+)?$")
_PARTS = regex.compile(r"\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{M}]+|\d+")
_ENDING = re.compile(r"(?<=.)['’-].{1,4}$")


class Topics:
    """A row of the file is a topic and its aliases, parted by tabs, commas or bars.

    A tag after them is passed over, so that a lexicon can serve too.
    """

    def __init__(self, path: Path) -> None:
        self.names: dict[str, None] = {}
        self._aliases = PhraseFinder[set[str]]()
        for place, (line, cells) in enumerate(read_rows(path, marks="\t;,")):
            own = takewhile(lambda cell: cell.split("|")[0] not in PROJECT_TAGS, cells[1:])
            row = "|".join([_TRAILING_TAG.sub("", cells[0]), *own])
            aliases = [alias.strip() for alias in row.split("|") if folded(alias)]
            if not aliases:
                raise CmposError(located(path, line, "expected a topic, and perhaps its aliases"))
            if place or aliases[0].casefold() not in ("word", "topic") or len(cells) == 1:
                self.names[aliases[0]] = None
                for alias in aliases:
                    self._aliases.setdefault(alias, set()).add(aliases[0])
        if not self.names:
            raise CmposError(f"{path} lists no topic")

    def posts_by_topic(self, _: object, batch: Batch) -> dict[str, list[int]]:
        found = [(start, topics) for start, _, topics in self._aliases.find(batch)]
        # By its normal form, a name is found in any script.
        for column in (batch[TEXT].map(self._within), batch[NORM].map(self._aliases.values.get)):
            places = np.flatnonzero(column.look_up(bool))
            found += zip(places.tolist(), column.values[column.codes[places]], strict=True)
        posts, post_of = defaultdict(set), run_numbers(batch.post_bounds).tolist()
        for place, topics in found:
            for topic in topics:
                posts[topic].add(post_of[place])
        return {topic: sorted(numbers) for topic, numbers in posts.items()}

    def _within(self, token: str) -> set[str] | None:
        """The topics that a token names in a part of it: Jio's, Jio-r, #JioDown, @jiocare."""
        aliases = self._aliases.values
        if token.isalnum():
            return None
        word, keys = folded(token), [_ENDING.sub("", folded(token))]
        if word[:1] in ("#", "@"):
            parts = [part.casefold() for part in _PARTS.findall(token)][:MAX_PARTS]
            keys += ("".join(parts[a:b]) for a, b in combinations(range(len(parts) + 1), 2))
            if len(parts) == 1 and token in (word, token.upper()):  # No capitals to go by.
                keys += (parts[0][:size] for size in range(MIN_PREFIX, min(len(parts[0]), 40)))
        return set().union(*(aliases.get(key, ()) for key in keys))
