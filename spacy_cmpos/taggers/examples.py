"""Turning corpora into the labelled sentences that a model is fitted to."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from spacy_cmpos.corpus.post import Post
from spacy_cmpos.corpus.sources import Source
from spacy_cmpos.hmm.training_set import LabelledSentences
from spacy_cmpos.support.batching import flatten
from spacy_cmpos.text.columns import LANG, TAG
from spacy_cmpos.text.languages import UNKNOWN, language_of

_CLITIC = re.compile(r"n['’]t|['’](s|m|d|re|ve|ll)", re.IGNORECASE)
MIN_UNKNOWN_SHARE = 0.05


def labelled_sentences(
    sources: Sequence[Source], column: str, language_map: Mapping[str, str], join_clitics: bool
) -> list[LabelledSentences]:
    """`column` holds the labels to learn. A source that has none is left out."""
    labelled = []
    for source in sources:
        posts = source.posts
        if join_clitics:
            posts = posts + list(filter(None, map(_with_clitics_joined, posts)))
        tokens, languages = [post.tokens for post in posts], _languages(posts, language_map)
        settings = source.weight, source.auxiliary, source.word_list
        if column == LANG:
            labelled.append(LabelledSentences(tokens, languages, None, *settings))
        else:
            tags = [post.labels(column) for post in posts]
            labelled.append(
                LabelledSentences(tokens, tags, _less_unknown(languages, tags), *settings)
            )
    return [part for part in labelled if any(map(any, part.labels))]


def _less_unknown(
    languages: list[list[str | None]], tags: list[Sequence[str | None]]
) -> list[list[str | None]]:
    """A model that never saw `und` tags it X by rule. Only many with real tags end that."""
    if not any(UNKNOWN in row for row in languages):
        return languages
    pairs = list(zip(flatten(languages), flatten(tags), strict=True))
    tagged = sum(language == UNKNOWN and tag not in (None, "X") for language, tag in pairs)
    if tagged > MIN_UNKNOWN_SHARE * len(pairs):
        return languages
    return [[None if label == UNKNOWN else label for label in row] for row in languages]


def _languages(posts: list[Post], language_map: Mapping[str, str]) -> list[list[str | None]]:
    rows: list[list[str | None]] = [
        [language_of(*pair, language_map) for pair in zip(post.tokens, post.langs, strict=True)]
        if post.langs
        else [None] * len(post.tokens)
        for post in posts
    ]
    # In a sizeable corpus, a label seen once is a slip, and often a word from a shifted column.
    counts = Counter(flatten(rows))
    slips = {label for label, count in counts.items() if count == 1 and counts.total() > 500}
    return [[None if label in slips else label for label in row] for row in rows] if slips else rows


def _with_clitics_joined(post: Post) -> Post | None:
    """A copy in which "do" + "n't" is "don't", as the social tokenizer leaves it, if any is."""
    words: list[str] = []
    hosts = []
    for index, word in enumerate(post.tokens):
        if words and len(word) < 4 and _CLITIC.fullmatch(word):
            words[-1] += word
        else:
            words.append(word)
            hosts.append(index)
    if len(words) == len(post.tokens):
        return None
    langs, tags = ([post.labels(name)[i] for i in hosts] for name in (LANG, TAG))
    return Post(words, langs, tags)
