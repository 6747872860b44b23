"""CoNLL-U, with each word's language as `Lang=` in MISC."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from pathlib import Path

from spacy_cmpos.corpus.formats.columns import one_cell
from spacy_cmpos.corpus.formats.labels import MISSING, clean_label
from spacy_cmpos.corpus.formats.writer import PostWriter
from spacy_cmpos.corpus.post import Post, Problem, ReadOptions, or_none
from spacy_cmpos.text.columns import LANG, POS, TAG

FORM, UPOS, XPOS, MISC, WIDTH = 1, 3, 4, 9, 10
_ROW = re.compile(r"\d+([-.]\d+)?\t")
_WORD_ROW = re.compile(r"\d+\t")
_LANGUAGE = re.compile(r"(?:^|\|)Lang=([^|]+)")


def looks_like_conllu(lines: Sequence[str]) -> bool:
    rows = [line for line in lines if line.strip() and not line.startswith("#")]
    fitting = sum(bool(_ROW.match(row)) and row.count("\t") == WIDTH - 1 for row in rows)
    return 2 * fitting > len(rows)


def _word_cells(row: str) -> list[str] | None:
    """The cells of a well-formed word: not a comment, a range or an empty node."""
    cells = row.split("\t")
    return cells if _WORD_ROW.match(row) and len(cells) == WIDTH else None


def read_conllu(path: Path, lines: Iterator[str], options: ReadOptions) -> Iterator[Post]:
    numbered = enumerate((line.rstrip("\r\n\t ") for line in lines), 1)
    for filled, group in groupby(numbered, key=lambda pair: bool(pair[1])):
        if not filled:
            continue
        rows = list(group)
        for number, row in rows:
            if not row.startswith("#") and not (_ROW.match(row) and row.count("\t") == WIDTH - 1):
                options.report(Problem(path, number, "expected an id and 9 more columns, by tabs"))
        words = {number: cells for number, row in rows if (cells := _word_cells(row))}
        languages = (_LANGUAGE.search(cells[MISC]) for cells in words.values())
        column = XPOS if options.xpos else UPOS
        forms = [
            cells[FORM] + " " * ("SpaceAfter=No" not in cells[MISC]) for cells in words.values()
        ]
        yield Post(
            text="".join(forms).removesuffix(" "),
            starts=list(accumulate(map(len, forms), initial=0))[:-1],
            tokens=[cells[FORM] for cells in words.values()],
            langs=or_none([match and match[1] for match in languages]),
            tags=or_none([clean_label(cells[column]) for cells in words.values()]),
            line=rows[0][0],
            token_lines=list(words),
            conllu_rows=[row for _, row in rows],
        )


def _bare_rows(post: Post) -> list[str]:
    text, starts = post.layout()
    fields = {name: value for name, value in post.fields.items() if name != "text"}
    comments = {**fields, "text": text}
    rows = [one_cell(f"# {name} = {value}") for name, value in comments.items()]
    for number, (word, start) in enumerate(zip(post.tokens, starts, strict=True), 1):
        glued = number < len(starts) and starts[number] == start + len(word)
        misc = "SpaceAfter=No" if glued else MISSING
        rows.append("\t".join([str(number), one_cell(word) or MISSING, *MISSING * 7, misc]))
    return rows


class ConlluWriter(PostWriter):
    def render_post(self, post: Post) -> str:
        """Rows that came from CoNLL-U keep every column but the tags and the language."""
        rows = list(post.conllu_rows or _bare_rows(post))
        words = {place: cells for place, row in enumerate(rows) if (cells := _word_cells(row))}
        labels = zip(*map(post.labels, (LANG, TAG, POS)), strict=True)
        for (place, cells), (language, tag, pos) in zip(words.items(), labels, strict=True):
            if post.pos is not None:
                cells[UPOS], cells[XPOS] = pos or MISSING, tag or MISSING
            if language:
                items = cells[MISC].split("|")
                kept = [item for item in items if item != MISSING and not item.startswith("Lang=")]
                if f"Lang={language}" not in items:
                    cells[MISC] = "|".join([f"Lang={language}", *kept])
            rows[place] = "\t".join(cells)
        return "\n".join(rows) + "\n\n"
