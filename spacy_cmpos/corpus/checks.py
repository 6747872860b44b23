"""Finding what is probably wrong in a labelled corpus."""

import difflib
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import regex

from spacy_cmpos.corpus.post import Post, Problem
from spacy_cmpos.resources.tag_maps import knows, tag_set_of

RARE_COUNT = 5
# A vowel sign is a mark and not a letter, but it is what tells गया from गयी.
_NOT_OF_A_WORD = regex.compile(r"(?:[^\p{L}\p{N}\p{M}]|\p{Variation_Selector})+")


def fingerprint(post: Post) -> str:
    """What two copies of a post share, however they are cased, punctuated or tokenized."""
    text = unicodedata.normalize("NFC", "".join(post.tokens) or post.text or "").casefold()
    return _NOT_OF_A_WORD.sub("", text) or text


def _tagged_words(posts: Sequence[Post]) -> Iterator[tuple[Post, int, str]]:
    for post in posts:
        for index, tag in enumerate(post.tags or ()):
            if tag:
                yield post, index, tag


def tag_typos(path: Path, posts: Sequence[Post]) -> Iterator[Problem]:
    """Rare tags from outside the corpus's tag set, with the tag that each looks like."""
    counts = Counter(tag for _, _, tag in _tagged_words(posts))
    tag_set = tag_set_of(counts)
    spellings = {tag.upper(): tag for tag, _ in reversed(counts.most_common())}
    sound = {
        upper: tag
        for upper, tag in spellings.items()
        if counts[tag] > RARE_COUNT or (tag_set and knows(tag_set, tag))
    }
    for post, index, tag in _tagged_words(posts):
        if sound.get(tag.upper()) != tag:
            alike = difflib.get_close_matches(tag.upper(), sound, cutoff=0.65)
            alike.sort(key=lambda other: (len(other) != len(tag), -counts[sound[other]]))
            if alike or tag_set:
                hint = f"did you mean {sound[alike[0]]}?" if alike else f"it is not in {tag_set}"
                yield Problem(path, post.line_of(index), f"the tag {tag} is suspect; {hint}")


def inconsistent_words(path: Path, posts: Sequence[Post]) -> Iterator[Problem]:
    """Words tagged against a strong habit, or in two ways between the same neighbours."""
    uses = list(_tagged_words(posts))
    keys = [(_word_key(post, index), _context_key(post, index)) for post, index, _ in uses]
    tags: dict[object, Counter[str]] = defaultdict(Counter)
    for (_, _, tag), (word, context) in zip(uses, keys, strict=True):
        tags[word][tag] += 1
        tags[word, context][tag] += 1
    for (post, index, tag), (word, context) in zip(uses, keys, strict=True):
        for seen, ratio, where in (
            (tags[word, context], 1, "in the same context"),
            (tags[word], 3, "elsewhere"),
        ):
            usual, count = seen.most_common(1)[0]
            if usual != tag and count >= ratio * seen[tag] and (ratio == 1 or seen[tag] <= 2):
                message = f"{post.tokens[index]!r} is {tag} here, but {usual} {where} ({count}×)"
                yield Problem(path, post.line_of(index), message)
                break


def _word_key(post: Post, index: int) -> tuple[str, str | None]:
    return post.tokens[index].casefold(), post.langs[index] if post.langs else None


def _context_key(post: Post, index: int) -> str:
    return " ".join(post.tokens[max(index - 1, 0) : index + 2]).casefold()


def overlap(path: Path, posts: Sequence[Post], others: Sequence[Post]) -> Iterator[Problem]:
    lines = {fingerprint(post): post.line for post in reversed(others)}
    for post in posts:
        if line := lines.get(fingerprint(post)):
            yield Problem(path, post.line, f"this post is also at line {line} of the test file")
