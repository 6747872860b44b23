"""The public collections of real posts: where each keeps its text, and what it is used for.

Labels are stored as offsets into the text that these readers give, so a reader must never change.
"""

import csv
import re
from collections.abc import Callable, Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

Numbered = Iterator[tuple[int, str]]
Reader = Callable[[Path], Numbered]


def lines(path: Path) -> Numbered:
    with path.open(encoding="utf-8-sig", newline="") as file:
        yield from enumerate(file, 1)


def column(place: int, delimiter: str = ",", header: bool = True) -> Reader:
    def read(path):
        quoting = csv.QUOTE_NONE if delimiter == "\t" else csv.QUOTE_MINIMAL
        rows = csv.reader((line for _, line in lines(path)), delimiter=delimiter, quoting=quoting)
        number = 1
        for row in rows:
            if len(row) > place and not (header and number == 1):
                yield number, row[place]
            number = rows.line_num + 1

    return read


def sheet_column(place: int) -> Reader:
    def read(path):
        from openpyxl import load_workbook

        rows = load_workbook(path, read_only=True).worksheets[0].iter_rows(2, values_only=True)
        return ((n, row[place]) for n, row in enumerate(rows, 2) if isinstance(row[place], str))

    return read


def matching(pattern: str) -> Reader:
    return lambda path: ((n, m[1]) for n, line in lines(path) if (m := re.match(pattern, line)))


def without(pattern: str, read: Reader) -> Reader:
    return lambda path: ((number, re.sub(pattern, "", text)) for number, text in read(path))


def dakshina(side: int) -> Reader:
    """Sentences of a word a line: in the native script on side 0, and romanised on side 1."""

    def read(path):
        rows = ((number, line.rstrip("\n").split("\t")) for number, line in lines(path))
        for is_end, sentence in groupby(rows, lambda row: row[1][0] == "</s>"):
            if not is_end:
                numbers, pairs = zip(*sentence, strict=True)
                yield numbers[0], " ".join(pair[side] for pair in pairs)

    return read


class Collection(NamedTuple):
    language: str
    read: Reader
    share: float = 0  # Of its language's labelled training posts. At 0, it lends none.
    licensed: bool = False  # Whether its licence is stated, and allows the bundled model.


_LOST_LINE_BREAK = r"(?<![A-Za-z])n+(?=[A-Z\u0c80-\u0cff])"
COLLECTIONS = {
    "social/hi-trac1.csv": Collection("hi", column(1, header=False), 0.5, True),
    "social/hi-tweets.txt": Collection("hi", without(r"\$", lines), 0.3),
    "social/hi-roman-urdu.tsv": Collection("hi", column(0, "\t"), 0.15),
    "raw/comi-lingua.csv": Collection("hi", column(0), 0.04, True),
    "raw/hinglish-top.tsv": Collection("hi", column(1, "\t"), 0.01, True),
    "social/hi-dhar.txt": Collection("hi", lines),
    "social/bn-sentmix.csv": Collection("bn", column(0), 0.45, True),
    "social/bn-drama.txt": Collection("bn", lines, 0.2),
    "social/bn-romanic.csv": Collection("bn", column(1), 0.18),
    "social/bn-appreviews.xlsx": Collection("bn", sheet_column(0), 0.13, True),
    "raw/bengali-lines.txt": Collection("bn", lines, 0.04),
    "social/bn-tlit.csv": Collection("bn", column(1)),
    "social/te-cmtet.txt": Collection("te", matching(r"(?:NEG|NTL|POS): (.*)"), 1),
    "social/te-hold.xlsx": Collection("te", sheet_column(1)),
    "raw/tamil-comments.tsv": Collection("ta", column(1, "\t", header=False), 1),
    "social/ta-gender.tsv": Collection("ta", column(1, "\t", header=False)),
    "social/kn-hope.tsv": Collection("kn", without(_LOST_LINE_BREAK, column(1, "\t")), 1, True),
    "social/kn-hope-dev.tsv": Collection("kn", without(_LOST_LINE_BREAK, column(0, header=False))),
    "social/ml-films.tsv": Collection("ml", matching(r"(.*);[^;]*;\s*$"), 0.85),
    "dakshina/ml.sentences.tsv": Collection("ml", dakshina(1), 0.15, True),
    "social/ml-news.csv": Collection("ml", column(0)),
    "dakshina/mr.sentences.tsv": Collection("mr", dakshina(1), 1, True),
    "social/mr-mesent.csv": Collection("mr", column(1)),  # Non-commercial: for testing only.
    "social/gu-youtube.csv": Collection("gu", column(2), 1),
    "dakshina/pa.sentences.tsv": Collection("pa", dakshina(1), 1, True),
    "social/en-tweets.txt": Collection("en", lines, 0.6, True),
    "social/en-reddit.tsv": Collection("en", column(0, "\t", header=False), 0.4, True),
    "social/und-nepali.csv": Collection("und", column(1)),
    "social/und-sinhala.csv": Collection("und", column(0)),
    "social/und-spanish.txt": Collection("und", lines, licensed=True),
    "social/und-indonesian.csv": Collection("und", column(1)),  # Non-commercial: for testing only.
}
