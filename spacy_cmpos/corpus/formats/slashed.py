"""One sentence a line, as `word/tag` or `word/lang/tag`."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from spacy_cmpos.corpus.formats.labels import MISSING, clean_label, language_share, tag_share
from spacy_cmpos.corpus.formats.writer import PostWriter
from spacy_cmpos.corpus.post import Post, Problem, ReadOptions, or_none
from spacy_cmpos.errors import CmposError

SAMPLE_LINES = 200


def _items(lines: Sequence[str]) -> list[list[str]]:
    return [item.split("/") for line in lines for item in line.split()]


def looks_slashed(lines: Sequence[str]) -> bool:
    items = [parts[: 1 if parts[0] in ("http:", "https:") else None] for parts in _items(lines)]
    labels = [parts[-1] for parts in items if len(parts) > 1 and parts[-1]]
    if len(labels) <= 0.75 * len(items):
        return False
    # Labels repeat, or are familiar. A list of URLs or dates is neither.
    repeated = 3 * len(set(labels)) <= len(labels) and not any(map(str.isdigit, labels))
    return repeated or max(tag_share(labels), language_share(labels)) > 0.5


def _guess_layout(lines: Sequence[str]) -> list[str]:
    items = _items(lines)
    if 4 * sum(len(parts) > 2 for parts in items) > 3 * len(items):
        return ["lang", "tag"]
    return ["lang"] if language_share([parts[-1] for parts in items]) > 0.5 else ["tag"]


def read_slashed(path: Path, lines: Iterator[str], options: ReadOptions) -> Iterator[Post]:
    sample = list(islice(lines, SAMPLE_LINES))
    layout = _guess_layout(sample)
    for number, line in enumerate(chain(sample, lines), 1):
        rows = [item.rsplit("/", len(layout)) for item in line.split()]
        for place, row in enumerate(rows):
            if len(row) <= len(layout):
                message = f"{'/'.join(row)!r} is not word/{'/'.join(layout)}"
                options.report(Problem(path, number, message))
                rows[place] = ["/".join(row), *[MISSING] * len(layout)]
        if rows:
            words, *columns = zip(*rows, strict=True)
            labels = dict(zip(layout, (list(map(clean_label, c)) for c in columns), strict=True))
            langs, tags = or_none(labels.get("lang", [])), or_none(labels.get("tag", []))
            yield Post(list(words), langs, tags, line=number)


class SlashedWriter(PostWriter):
    def render_post(self, post: Post) -> str:
        columns = [column for column in (post.langs, post.tags) if column]
        items = []
        for index, (word, *labels) in enumerate(zip(post.tokens, *columns, strict=True)):
            item = "/".join([word, *(label or MISSING for label in labels)])
            if len(item.split()) > 1 or any("/" in label for label in labels if label):
                raise CmposError(
                    f"line {post.line_of(index)}: word/tag lines cannot hold {item!r}, for its "
                    "space or slash; choose another --output-format"
                )
            items.append(item)
        return " ".join(items) + "\n"
