"""One sentence a line, as `word/tag` or `word/lang/tag`."""

from collections.abc import Iterator, Sequence

from spacy_cmpos.corpus.formats.labels import MISSING, clean_label, language_share
from spacy_cmpos.corpus.formats.source import InputFile
from spacy_cmpos.corpus.formats.writer import PostWriter
from spacy_cmpos.corpus.post import Post, Problem, or_none
from spacy_cmpos.errors import CmposError


def _items(lines: Sequence[str]) -> list[list[str]]:
    return [item.split("/") for line in lines for item in line.split()]


def labels_in(lines: Sequence[str]) -> list[list[str]]:
    """What follows each item's last slash. A URL or a date has no label."""
    last = (parts[-1] if len(parts) > 1 and parts[0][-1:] != ":" else "" for parts in _items(lines))
    return [[label] if label and not label.isdigit() else [] for label in last]


def _guess_layout(lines: Sequence[str]) -> list[str]:
    items = _items(lines)
    if 4 * sum(len(parts) > 2 for parts in items) > 3 * len(items):
        return ["lang", "tag"]
    return ["lang"] if language_share([parts[-1] for parts in items]) > 0.5 else ["tag"]


def read_slashed(file: InputFile) -> Iterator[Post]:
    layout = _guess_layout(file.sample)
    for number, line in enumerate(file.lines(), 1):
        rows = [item.rsplit("/", len(layout)) for item in line.split()]
        for place, row in enumerate(rows):
            if len(row) <= len(layout):
                message = f"{'/'.join(row)!r} is not word/{'/'.join(layout)}"
                file.options.report(Problem(file.path, number, message))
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
