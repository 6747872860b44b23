"""Sentence boundaries, by rule."""

import re
from functools import lru_cache
from itertools import pairwise

import numpy as np

from spacy_cmpos.taggers.base import Tagger
from spacy_cmpos.text.batch import Batch
from spacy_cmpos.text.canonical import canonical
from spacy_cmpos.text.columns import SENT_START, Column
from spacy_cmpos.text.tokens import kind_of, visible

_ABBREVIATION = re.compile(r"(?i:mrs?|ms|dr|prof|sh?ri|smt|st|rs|vs|dept|pvt|md|approx)|[A-HJ-Z]")
_LINE_BREAK = re.compile(r"[\n\r\u2028\u2029]|(?i:<br|</?p>)")
_STOPS = re.compile(r"[,.!?…।॥|؟۔。！？]+")
_YES_OR_NO = np.array([-1, 1])  # As spaCy stores them.

# Each token is read as one letter, so that a sentence's end can be one pattern:
#   w  a word              a  an abbreviation or an initial   "  a straight quote
#   .  a full stop         !  any other end                   n  a line break
#   t  what may trail after an end: an emoji, a closing bracket, a comma or a space
_END = re.compile(r'(?:(?<!a)\.|!)[.!t"]*n*|n+')
_WORD, _NO_WORD = re.compile("[wa]"), '.!tn"'


@lru_cache(50_000)
def _letter(token: str) -> str:
    if token.isalpha():
        return "a" if _ABBREVIATION.fullmatch(token) else "w"
    word = visible(canonical(token))
    if not word:
        return "n" if _LINE_BREAK.search(token) else "t"
    if _STOPS.fullmatch(word) and word.strip(","):
        return "." if word == "." else "!"
    trails = not word.strip(",)]}”’»") or kind_of(token) in ("emoji", "emoticon")
    return "t" if trails else '"' if word == '"' else "w"


def _starts(letters: str) -> list[int]:
    """Where the sentences after the first start. Each has a word, or it joins the one before."""
    starts, quotes, start, searched = [], 0, 0, 0
    for end in _END.finditer(letters.rstrip(_NO_WORD)):
        if _WORD.search(letters, searched, end.start()):
            quotes += letters.count('"', start, end.end())
            opens = quotes % 2 and end[0][-1] == '"'  # That quote belongs to the next sentence.
            quotes, start = quotes - opens, end.end() - opens
            starts.append(start)
        searched = end.start()
    return starts


class SentenceSplitter(Tagger):
    adds = (SENT_START,)

    def annotate(self, batch: Batch) -> None:
        letters, bounds = "".join(map(_letter, batch.tokens)), batch.post_bounds.tolist()
        inner = [start + i for start, end in pairwise(bounds) for i in _starts(letters[start:end])]
        codes = np.zeros(len(letters) + 1, np.uint8)
        codes[bounds + inner] = 1
        batch.columns[SENT_START] = Column(_YES_OR_NO, codes[:-1])
