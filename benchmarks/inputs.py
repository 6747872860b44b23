"""Text that none of the timed taggers was trained on, and the clock."""

import gc
import random
import time

from scripts.public_data import PublicData
from spacy_cmpos import tag_texts
from spacy_cmpos.taggers import sentences
from spacy_cmpos.taggers.bundled import bundled
from spacy_cmpos.text import tokens
from spacy_cmpos.text.canonical import canonical

REPEATS = 5
UNSEEN = ["social/hi-dhar.txt", "social/bn-tlit.csv", "social/te-hold.xlsx", "social/ta-gender.tsv"]
UNSEEN += ["social/ml-news.csv", "social/mr-mesent.csv"]


def fresh_sentences(data: PublicData) -> list[list[str]]:
    """Hinglish tweets and English web text: about 220,000 tokens."""
    posts = data.gold("hinglid/validation.txt", "lang") + data.gold("ewt/en_ewt-ud-test.conllu")
    return [post.tokens for post in posts]


def fresh_texts(data: PublicData) -> list[str]:
    """Real posts of the collections that training leaves out, shuffled: about 230,000 tokens.

    A sixth of the tokens are in Indian scripts, and over a quarter are met for the first time.
    """
    texts = [text for name in UNSEEN for text in list(data.texts(name).values())[:3300]]
    random.Random(0).shuffle(texts)
    return texts


def count_tokens(texts) -> int:
    return sum(len(tokens.split_text(text)[0]) for text in texts)


def forget_words() -> None:
    """Empty every cache that the package keeps from one call to the next."""
    caches = bundled, canonical, tokens.kind_of, tokens._cut_remembered, sentences._letter
    for cached in caches:
        cached.cache_clear()
    tag_texts(["warm up " * 400])


def seconds(run, prepare=lambda: None, repeats=REPEATS) -> float:
    """The best time of `run(prepare())`. `prepare` makes a tagger that has cached nothing."""
    times = []
    for _ in range(repeats):
        subject = prepare()
        gc.collect()
        start = time.perf_counter()
        run(subject)
        times.append(time.perf_counter() - start)
    return min(times)


def emptied(tagger):
    """A copy of one of this package's taggers, compiled but with an empty cache."""
    copy = type(tagger).from_state(tagger.to_state())
    copy.tag([["warm", "up"]])
    return copy
