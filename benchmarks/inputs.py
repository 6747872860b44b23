"""Text that none of the timed taggers was trained on, and the clock."""

import gc
import time

from scripts.public_data import TEXT_COLUMNS, PublicData

REPEATS = 5


def fresh_sentences(data: PublicData) -> list[list[str]]:
    """Hinglish tweets and English web text: about 220,000 tokens."""
    posts = data.gold("hinglid/validation.txt", "lang") + data.gold("ewt/en_ewt-ud-test.conllu")
    return [post.tokens for post in posts]


def fresh_texts(data: PublicData) -> list[str]:
    """Raw comments, with their emoji, punctuation and scripts."""
    comments = data.raw("raw/tamil-comments.tsv")[-6000:] + data.raw("raw/comi-lingua.csv")[-3000:]
    tweets = data.gold("hinglid/validation.txt", "lang")[:3000]
    return [post.text for post in comments] + [" ".join(post.tokens) for post in tweets]


def short_texts(data: PublicData) -> list[str]:
    """Every raw post of under 120 characters."""
    posts = [post for name in TEXT_COLUMNS for post in data.raw(name)]
    texts = [post.text for post in posts] + list(map(" ".join, fresh_sentences(data)))
    return [text for text in texts if len(text) < 120]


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
