"""Sentence boundaries, by rule."""

import re
from functools import lru_cache
from itertools import pairwise
from string import ascii_uppercase

import numpy as np

from spacy_cmpos.taggers.base import Tagger
from spacy_cmpos.text.batch import Batch
from spacy_cmpos.text.canonical import canonical
from spacy_cmpos.text.columns import SENT_START, Column
from spacy_cmpos.text.tokens import kind_of, visible

_SHORT_FORMS = "Mr Mrs Ms Dr Prof Sri Shri Smt St Rs Vs Dept Pvt Md Approx"
_ABBREVIATIONS = {*f"{_SHORT_FORMS} {_SHORT_FORMS.lower()} {_SHORT_FORMS.upper()}".split()}
_ABBREVIATIONS |= set(ascii_uppercase) - {"I"}
_LINE_BREAK = re.compile(r"[\n\r\u2028\u2029]|(?i:<br|</?p>)")
_STOPS = re.compile(r"[,.!?…।॥|؟۔。！？]+")
_YES_OR_NO = np.array([-1, 1])  # As spaCy stores them.

# Each token is read as one letter, so that a sentence's end can be one pattern:
#   w  a word              "  a straight quote
#   .  a full stop         !  any other end                   n  a line break
#   t  what may trail after an end: an emoji, a closing bracket, a comma or a space
_END = re.compile(r'[.!][.!t"]*n*|n+')
_FULL_STOP, _INNER_END = re.compile(r"(?<=w)\."), re.compile(r'[.!n][t"]*w')
_WORD, _NO_WORD = re.compile("w"), '.!tn"'


@lru_cache(20_000)
def _letter(token: str) -> str:
    if token[:1].isalpha():
        return "w"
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
        tokens, bounds = batch.tokens, batch.post_bounds.tolist()
        letters = "".join(["w" if token.isalpha() else _letter(token) for token in tokens])
        letters = _FULL_STOP.sub(
            lambda stop: "w" if tokens[stop.start() - 1] in _ABBREVIATIONS else "!", letters
        )
        codes = np.zeros(len(letters) + 1, np.uint8)
        codes[batch.post_bounds] = 1
        for start, end in pairwise(bounds):
            if _INNER_END.search(letters, start, end):
                codes[[start + place for place in _starts(letters[start:end])]] = 1
        batch.columns[SENT_START] = Column(_YES_OR_NO, codes[:-1])
