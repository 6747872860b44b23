"""One token a line, with its language and tag in further columns: the ICON layout."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path

from spacy_cmpos.corpus.formats import labels as label
from spacy_cmpos.corpus.formats.source import InputFile
from spacy_cmpos.corpus.formats.writer import PostWriter
from spacy_cmpos.corpus.post import Post, Problem
from spacy_cmpos.errors import CmposError
from spacy_cmpos.support.files import split_quoted
from spacy_cmpos.text.columns import LANG, TAG

TOKEN, SKIP = "token", "_"
HEADINGS = {
    **dict.fromkeys(["token", "tokens", "word", "words", "form"], TOKEN),
    **dict.fromkeys(["lang", "language", "lid"], LANG),
    **dict.fromkeys(["tag", "pos", "upos"], TAG),
}
_BREAKS = re.compile(r"[\t\r\n]")
_QUOTED_BY_EXCEL = re.compile(r'"[^",]*(?:,|"")(?:[^"]|"")*"')

Split = Callable[[str], list[str]]


def _cells(line: str, delimiter: str | None = None) -> list[str]:
    """Parted by tabs or else spaces, or as a spreadsheet does with `delimiter`.

    Doubled and trailing delimiters count for nothing, but a token may be empty.
    """
    row = line.strip("\r\n ")
    parts = split_quoted(row, delimiter) if delimiter else row.split("\t" if "\t" in row else " ")
    token, *labels = [cell.strip(" ") for cell in parts] or [""]
    return [token, *filter(None, labels)] if token.strip() or any(labels) else []


def _splitter(sample: Sequence[str]) -> Split:
    marks = [None, "\t", ",", ";"]
    tokens = [line.split("\t")[0] for line in sample if "\t" in line]
    if all(_QUOTED_BY_EXCEL.fullmatch(token) for token in tokens if '"' in token or "," in token):
        marks = ["\t", None, ",", ";"]  # Excel would have quoted every quote and comma.
    splits = [partial(_cells, delimiter=mark) for mark in marks]
    return next((split for split in splits if label.are_familiar(_labels(sample, split))), _cells)


def _labels(sample: Sequence[str], split: Split) -> list[list[str]]:
    return [cells[1:] for cells in map(split, sample) if cells]


def labels_in(sample: Sequence[str]) -> list[list[str]]:
    """Each row's cells after the first. A row too long for a token and its labels has none."""
    split = _splitter(sample)
    rows = _labels(sample[_find_header(sample, split)[0] :], split)
    return [cells if len(cells) < 5 and " " not in "".join(cells) else [] for cells in rows]


def is_tabbed(sample: Sequence[str]) -> bool:
    """Whether most rows are single words parted by tabs, with known labels or in blocks."""
    rows = [line.strip() for line in sample]
    tabbed = sum("\t" in row and " " not in row for row in rows)
    in_blocks = "\n\n" in "\n".join(rows).strip()
    return 2 * tabbed > sum(map(bool, rows)) and (
        in_blocks or label.are_familiar(labels_in(sample))
    )


def _guess_layout(path: Path, rows: list[list[str]]) -> list[str]:
    widths = Counter(map(len, rows))
    width = max(widths, key=lambda size: (widths[size], size), default=0)
    first, *labels = list(zip(*(row for row in rows if len(row) == width), strict=True)) or [()]
    is_language = [label.language_share(cells) > 0.5 for cells in labels]
    is_tag = [label.tag_share(cells) > 0.5 for cells in labels]
    if not labels:
        return [TOKEN]
    if label.tag_share(first) > 0.9 and len(first) > 2 and not any(is_tag) and len(labels) == 2:
        raise CmposError(f"{path}: its first column holds tags; name the order with --columns")
    if len(labels) == 1 and (is_language[0] or is_tag[0] or len(set(labels[0])) >= 8):
        return [TOKEN, LANG if is_language[0] else TAG]
    if len(labels) == 2 and (is_language[0] or (is_tag[1] and not is_tag[0])):
        return [TOKEN, LANG, TAG]
    if len(labels) == 2 and is_language[1]:
        return [TOKEN, TAG, LANG]
    raise CmposError(
        f"{path}: cannot tell what its {len(labels) + 1} columns hold; name them with --columns, "
        "such as token,lang,tag or token,tag (_ skips a column), or an export's text with "
        "--text-column"
    )


def _parse_layout(setting: str) -> list[str]:
    layout = [name.strip().casefold() for name in setting.split(",")]
    named = [name for name in layout if name != SKIP]
    if TOKEN not in named or not {TOKEN, LANG, TAG} >= set(named) or len(set(named)) < len(named):
        raise CmposError(f"--columns takes token, lang and tag once each, and _; not {setting!r}")
    return layout


def _find_header(sample: Sequence[str], split: Split) -> tuple[int, list[str] | None]:
    """The line number and layout of a row of headings near the top, if there is one."""
    for number, line in enumerate(sample[:10], 1):
        layout = [HEADINGS.get(cell.casefold(), SKIP) for cell in split(line)]
        if TOKEN in layout and (LANG in layout or TAG in layout):
            # Of "tag" and "pos", the first is the tag.
            return number, [SKIP if name in layout[:i] else name for i, name in enumerate(layout)]
    return 0, None


def read_columns(file: InputFile) -> Iterator[Post]:
    split = _splitter(file.sample)
    header_line, layout = _find_header(file.sample, split)
    if file.options.columns:
        layout = _parse_layout(file.options.columns)
    layout = layout or _guess_layout(file.path, list(filter(None, map(split, file.sample))))
    tabbed = 2 * sum("\t" in line for line in file.sample) > sum(map(bool, map(split, file.sample)))
    rows: dict[int, dict[str, str]] = {}
    before = after = 0
    for number, line in islice(enumerate(file.lines(), 1), header_line, None):
        cells = split(line) if "\t" in line or not tabbed else _cells(line)
        if not cells:
            before, after = (before, after + 1) if rows else (before + 1, 0)
            continue
        if after:
            yield _post(rows, layout, (before, after))
            rows, before, after = {}, 0, 0
        if "\t" not in line and (
            layout == [TOKEN] or (tabbed and not label.are_familiar([cells[1:]]))
        ):
            cells = [line.strip()]  # Such as a comment, whose words must not be learnt as tags.
        rows[number] = _row(file, number, cells, layout)
    if rows:
        yield _post(rows, layout, (before, after))


def _row(file: InputFile, number: int, cells: list[str], layout: list[str]) -> dict[str, str]:
    row = dict(zip(layout, cells, strict=False))
    if len(cells) > len(layout):
        message = f"{len(cells)} columns, where {len(layout)} were expected ({','.join(layout)})"
        file.options.report(Problem(file.path, number, message))
        row.pop(TAG, None)
    elif len(cells) < len(layout) and label.tag_share([row.get(LANG, "")]) > label.language_share(
        cells
    ):
        row[TAG] = row.pop(LANG)  # The language is the cell that was left empty.
    return row


def _post(rows: dict[int, dict[str, str]], layout: list[str], blanks: tuple[int, int]) -> Post:
    langs, tags = (
        [label.clean_label(row.get(name, "")) for row in rows.values()] if name in layout else None
        for name in (LANG, TAG)
    )
    tokens = [row.get(TOKEN, "") for row in rows.values()]
    return Post(tokens, langs, tags, line=min(rows), token_lines=list(rows), blank_lines=blanks)


class ColumnsWriter(PostWriter):
    def render_post(self, post: Post) -> str:
        if not post.tokens:
            return "\n"
        columns = filter(None, (post.langs, post.tags))
        labels = ([item or label.MISSING for item in column] for column in columns)
        rows = zip((_BREAKS.sub(" ", token) for token in post.tokens), *labels, strict=True)
        before, after = post.blank_lines
        return "\n" * before + "\n".join(map("\t".join, rows)) + "\n" * (after + 1)
