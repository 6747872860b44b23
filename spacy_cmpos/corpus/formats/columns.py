"""One token a line, with its language and tag in further columns: the ICON layout."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from spacy_cmpos.corpus.formats.labels import MISSING, clean_label, language_share, tag_share
from spacy_cmpos.corpus.formats.writer import PostWriter
from spacy_cmpos.corpus.post import Post, Problem, ReadOptions
from spacy_cmpos.errors import CmposError
from spacy_cmpos.support.files import split_quoted

SAMPLE_LINES = 2000
TOKEN, LANG, TAG, SKIP = "token", "lang", "tag", "_"
HEADINGS = {
    **dict.fromkeys(["token", "tokens", "word", "words", "form"], TOKEN),
    **dict.fromkeys(["lang", "language", "lid"], LANG),
    **dict.fromkeys(["tag", "pos", "upos"], TAG),
}
_BREAKS = re.compile(r"[\t\r\n]")


def split_row(line: str) -> list[str]:
    """The row's cells. Doubled and trailing tabs count for nothing, but a token may be empty."""
    row = line.strip("\r\n ")
    if "\t" not in row:
        return [cell for cell in row.split(" ") if cell] if row.strip() else []
    token, *labels = (cell.strip(" ") for cell in row.split("\t"))
    cells = [token, *filter(None, labels)]
    return cells if any(cells) else []


def _usual_rows(lines: Sequence[str]) -> list[list[str]]:
    rows = list(filter(None, map(split_row, lines)))
    widths = Counter(map(len, rows))
    width = max(widths, key=lambda size: (widths[size], size), default=0)
    return [row for row in rows if len(row) == width]


def _has_familiar_labels(lines: Sequence[str]) -> bool:
    labels = list(zip(*_usual_rows(lines), strict=True))[1:]
    return any(max(language_share(cells), tag_share(cells)) > 0.75 for cells in labels)


def _with_tabs(lines: Iterable[str], delimiter: str) -> Iterator[str]:
    return ("\t".join(split_quoted(line, delimiter)) for line in lines)


def spreadsheet_delimiter(lines: Sequence[str]) -> str | None:
    """The delimiter of a column file that a spreadsheet saved as CSV, or with every cell quoted."""
    if _has_familiar_labels(lines):
        return None
    fitting = (
        mark for mark in "\t,;" if _are_columns(list(_with_tabs(lines, mark)), familiar=True)
    )
    return next(fitting, None)


def looks_like_columns(lines: Sequence[str]) -> bool:
    # With only spaces to go by, short posts could pass for rows, so the labels must be familiar.
    tabbed = 2 * sum("\t" in line for line in lines) > sum(bool(line.strip()) for line in lines)
    return _are_columns(lines, familiar=not tabbed) or bool(spreadsheet_delimiter(lines))


def _are_columns(lines: Sequence[str], familiar: bool) -> bool:
    rows = _usual_rows(lines)
    filled = [line for line in lines if line.strip()]
    if not rows or len(rows[0]) < 2 or 2 * len(rows) < len(filled):
        return False
    if 2 * sum(" " in cell for row in rows for cell in row) >= len(rows):
        return False
    return not familiar or _has_familiar_labels(lines)


def _guess_layout(path: Path, lines: Sequence[str]) -> list[str]:
    first, *labels = list(zip(*_usual_rows(lines), strict=True)) or [()]
    is_language = [language_share(cells) > 0.5 for cells in labels]
    is_tag = [tag_share(cells) > 0.5 for cells in labels]
    if not labels:
        return [TOKEN]
    if tag_share(first) > 0.9 and len(first) > 2 and not any(is_tag) and len(labels) == 2:
        raise CmposError(f"{path}: its first column holds tags; name the order with --columns")
    if len(labels) == 1 and is_language[0]:
        return [TOKEN, LANG]
    if len(labels) == 1 and (is_tag[0] or len(set(labels[0])) >= 8):
        return [TOKEN, TAG]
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


def _find_header(lines: Sequence[str]) -> tuple[int, list[str] | None]:
    """The line number and layout of a row of headings near the top, if there is one."""
    for number, line in enumerate(lines[:10], 1):
        cells = [cell.casefold() for cell in split_row(line)]
        layout = [HEADINGS.get(cell, SKIP) for cell in cells]
        if TOKEN in layout and (LANG in layout or TAG in layout):
            # Of "tag" and "pos", the first is the tag.
            return number, [SKIP if name in layout[:i] else name for i, name in enumerate(layout)]
    return 0, None


def read_columns(path: Path, lines: Iterator[str], options: ReadOptions) -> Iterator[Post]:
    sample = list(islice(lines, SAMPLE_LINES))
    if delimiter := spreadsheet_delimiter(sample):
        sample, lines = list(_with_tabs(sample, delimiter)), _with_tabs(lines, delimiter)
    header_line, layout = _find_header(sample)
    if options.columns:
        layout = _parse_layout(options.columns)
    layout = layout or _guess_layout(path, sample)
    rows: list[tuple[int, list[str]]] = []
    before = after = 0
    for number, line in islice(enumerate(chain(sample, lines), 1), header_line, None):
        cells = split_row(line)
        if not cells:
            before, after = (before, after + 1) if rows else (before + 1, 0)
            continue
        if after:
            yield _make_post(path, rows, layout, options, (before, after))
            rows, before, after = [], 0, 0
        rows.append((number, [line.strip()] if layout == [TOKEN] and "\t" not in line else cells))
    if rows:
        yield _make_post(path, rows, layout, options, (before, after))


def _make_post(
    path: Path,
    rows: list[tuple[int, list[str]]],
    layout: list[str],
    options: ReadOptions,
    blank_lines: tuple[int, int],
) -> Post:
    records = []
    for number, cells in rows:
        record = dict(zip(layout, cells, strict=False))
        if len(cells) > len(layout):
            message = (
                f"{len(cells)} columns, where {len(layout)} were expected ({','.join(layout)})"
            )
            options.report(Problem(path, number, message))
            record.pop(TAG, None)
        elif len(cells) < len(layout) and tag_share([record.get(LANG, "")]) > language_share(cells):
            record[TAG] = record.pop(LANG)  # The language is the cell that was left empty.
        records.append(record)

    def labels(name: str) -> list[str | None] | None:
        return [clean_label(record.get(name, "")) for record in records] if name in layout else None

    return Post(
        tokens=[record.get(TOKEN, "") for record in records],
        langs=labels(LANG),
        tags=labels(TAG),
        line=rows[0][0],
        token_lines=[number for number, _ in rows],
        blank_lines=blank_lines,
    )


def one_cell(word: str) -> str:
    return _BREAKS.sub(" ", word)


class ColumnsWriter(PostWriter):
    def render_post(self, post: Post) -> str:
        if not post.tokens:
            return "\n"
        labels = [
            [label or MISSING for label in column] for column in (post.langs, post.tags) if column
        ]
        rows = map("\t".join, zip(map(one_cell, post.tokens), *labels, strict=True))
        before, after = post.blank_lines
        return "\n" * before + "\n".join(rows) + "\n" * (after + 1)
