"""CoNLL-U, with each word's language as `Lang=` in MISC."""

import re
import unicodedata
import warnings
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, groupby
from typing import Any, BinaryIO

from spacy_cmpos.corpus.batches import labelled
from spacy_cmpos.corpus.formats.labels import MISSING, clean_label
from spacy_cmpos.corpus.formats.source import InputFile
from spacy_cmpos.corpus.formats.values import as_text
from spacy_cmpos.corpus.formats.writer import PostWriter, encode
from spacy_cmpos.corpus.post import LABELS, Post, Problem, or_none
from spacy_cmpos.errors import CmposWarning
from spacy_cmpos.text.batch import Batch
from spacy_cmpos.text.tags import SPACE_POS
from spacy_cmpos.text.tokens import without_surrogates

ID, FORM, UPOS, XPOS, MISC, WIDTH = 0, 1, 3, 4, 9, 10
GLUED = "SpaceAfter=No"
_ROW = re.compile(r"\d+([-.]\d+)?\t")
_WORD_ROW = re.compile(r"\d+\t")
_LANGUAGE = re.compile(r"(?:^|\|)Lang=([^|]+)")
_SENTENCE_ID = re.compile(r"^# *sent_id\b", re.MULTILINE)


def _is_row(line: str) -> bool:
    return bool(_ROW.match(line)) and line.count("\t") == WIDTH - 1


def looks_like_conllu(lines: Sequence[str]) -> bool:
    rows = [line for line in lines if line.strip() and not line.startswith("#")]
    return 2 * sum(map(_is_row, rows)) > len(rows) and rows[0].startswith(("1\t", "1-"))


def _word_cells(row: str) -> list[str] | None:
    """The cells of a well-formed word: not a comment, a range or an empty node."""
    cells = row.split("\t")
    return cells if _WORD_ROW.match(row) and len(cells) == WIDTH else None


def read_conllu(file: InputFile) -> Iterator[Post]:
    numbered = enumerate((line.rstrip("\r\n\t ") for line in file.lines()), 1)
    for filled, group in groupby(numbered, key=lambda pair: bool(pair[1])):
        if not filled:
            continue
        rows = dict(group)
        for number, row in rows.items():
            if not row.startswith("#") and not _is_row(row):
                fault = "expected an id and 9 more columns, by tabs"
                file.options.report(Problem(file.path, number, fault))
        words = {number: cells for number, row in rows.items() if (cells := _word_cells(row))}
        languages = (_LANGUAGE.search(cells[MISC]) for cells in words.values())
        column = XPOS if file.options.xpos else UPOS
        forms = _spaced_forms([row.split("\t") for row in rows.values() if _is_row(row)])
        yield Post(
            text="".join(forms).removesuffix(" "),
            starts=list(accumulate(map(len, forms), initial=0))[:-1],
            tokens=[cells[FORM] for cells in words.values()],
            langs=or_none([match and match[1] for match in languages]),
            tags=or_none([clean_label(cells[column]) for cells in words.values()]),
            line=min(rows),
            token_lines=list(words),
            conllu_rows=list(rows.values()),
        )


def _spaced_forms(rows: list[list[str]]) -> list[str]:
    """Each word with the space after it. The words of "can't" have none between them."""
    words = {cells[ID]: cells for cells in rows if cells[ID].isdecimal()}
    glued = {number: GLUED in cells[MISC] for number, cells in words.items()}
    for cells in (cells for cells in rows if "-" in cells[ID]):
        first, last = map(int, cells[ID].split("-"))
        inner = [number for number in words if first <= int(number) <= last]
        if "".join(words[number][FORM] for number in inner) == cells[FORM]:
            glued |= dict.fromkeys(inner, True)
        glued[str(last)] = GLUED in cells[MISC]
    return [cells[FORM] + " " * (not glued[number]) for number, cells in words.items()]


def _tidy(text: str) -> str:
    """The format asks for composed characters, and has no place for line breaks or tabs."""
    return unicodedata.normalize("NFC", " ".join(without_surrogates(text).split()))


def _bare_rows(post: Post) -> list[str]:
    starts, text, rows = post.layout()[1], "", []
    for number, (token, start) in enumerate(zip(post.tokens, starts, strict=True), 1):
        glued = number < len(starts) and starts[number] == start + len(token)
        form = _tidy(token) or MISSING
        text += form + " " * (not glued)
        rows.append("\t".join([str(number), form, *MISSING * 7, GLUED if glued else MISSING]))
    fields = {name: value for name, value in post.fields.items() if name != "text"}
    if post.fields.get("text", post.text) != post.text:
        fields["post_text"] = post.fields["text"]
    comments = {**fields, "text": text}.items()
    return [_tidy(f"# {name} = {as_text(value)}") for name, value in comments] + rows


class ConlluWriter(PostWriter):
    def render_post(self, post: Post) -> str:
        """Rows that came from CoNLL-U keep every column but the tags and the language."""
        rows = list(post.conllu_rows or _bare_rows(post))
        words = {place: cells for place, row in enumerate(rows) if (cells := _word_cells(row))}
        labels = zip(*map(post.labels, LABELS), strict=True)
        for (place, cells), (language, tag, pos) in zip(words.items(), labels, strict=True):
            if post.pos is not None:
                cells[UPOS], cells[XPOS] = (
                    "X" if pos == SPACE_POS else pos or MISSING,
                    tag or MISSING,
                )
            if language:
                items = cells[MISC].split("|")
                kept = [item for item in items if item != MISSING and not item.startswith("Lang=")]
                if f"Lang={language}" not in items:
                    cells[MISC] = "|".join([f"Lang={language}", *kept])
            rows[place] = "\t".join(cells)
        return "\n".join(rows) + "\n\n"

    def render(self, posts: Sequence[Post], batch: Batch) -> list[tuple[int, str]]:
        posts = labelled(posts, batch)
        return [(post.line, self.render_post(post) if post.tokens else "") for post in posts]

    def write(self, parts: Iterable[Any], stream: BinaryIO) -> None:
        """A sentence with no id gets its post's number."""
        empty, first_empty = 0, 0
        for number, (line, sentence) in enumerate((item for part in parts for item in part), 1):
            if not sentence:
                empty, first_empty = empty + 1, first_empty or line
            elif _SENTENCE_ID.search(sentence):
                stream.write(encode(sentence))
            else:
                stream.write(encode(f"# sent_id = {number}\n{sentence}"))
        if empty:
            message = (
                f"CoNLL-U cannot hold an empty post; left out {empty:,}, from line {first_empty}"
            )
            warnings.warn(message, CmposWarning, stacklevel=2)
