"""Reading a labelled corpus, to learn from it or to score against it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from spacy_cmpos.corpus.formats.opening import corpus_files, open_posts
from spacy_cmpos.corpus.post import Post, Problem, ReadOptions, refuse, refuse_all
from spacy_cmpos.errors import CmposError
from spacy_cmpos.resources.tag_maps import MapSetting, upos_map
from spacy_cmpos.text.columns import LANG, TAG

_WHAT = {TAG: "part-of-speech tags", LANG: "language labels"}


def read_gold(path: Path, options: ReadOptions, need: str | None = TAG) -> list[Post]:
    """The posts of a file or folder, each file of which must have the column `need`.

    With None, either tags or languages will do.

    Each row that cannot be used is reported once. A word with no tag stays, as context.
    """
    return [post for file in corpus_files(path) for post in _read_file(file, options, need)]


def with_upos(posts: list[Post], tag_map: MapSetting | None = None) -> list[Post]:
    """Give `pos` to the posts that have only tags."""
    upos = upos_map(distinct_tags(posts), tag_map)
    for post in posts:
        if post.tags and (tag_map or not post.pos):
            post.pos = [upos.get(tag or "", "") for tag in post.tags]
    return posts


def distinct_tags(posts: Iterable[Post]) -> set[str]:
    return {tag for post in posts for tag in post.tags or () if tag}


def _read_file(path: Path, options: ReadOptions, need: str | None) -> list[Post]:
    problems: list[Problem] = []
    format, stream, *_ = open_posts(path, replace(options, report=problems.append), labelled=True)
    posts = [] if not format.holds_labels else [post for post in stream if post.tokens]
    wanted = {name: _WHAT[name] for name in ([need] if need else _WHAT)}
    need = next((name for name in wanted if any(any(post.labels(name)) for post in posts)), None)
    if not need:
        what = " or ".join(wanted.values())
        raise CmposError(
            f"{path} has no {what} (it was read as {format.name}); if it should, name its "
            "layout with --format or --columns"
        )
    malformed = {problem.line for problem in problems}
    for post in posts:
        for index, fault in _unusable_rows(post, need):
            if post.line_of(index) not in malformed:
                problems.append(Problem(path, post.line_of(index), fault))
    problems.sort(key=lambda problem: problem.line)
    if problems and options.report is refuse:
        refuse_all(problems)
    for problem in problems:
        options.report(problem)
    return posts


def _unusable_rows(post: Post, need: str) -> Iterator[tuple[int, str]]:
    for index, (word, label) in enumerate(zip(post.tokens, post.labels(need), strict=True)):
        if not word:
            yield index, "the token is empty"
        elif not label and not word.isspace():
            yield index, f"{word!r} has no {'tag' if need == TAG else 'language'}"
