import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_cmpos import CmposError
from spacy_cmpos.corpus.formats.opening import open_posts
from spacy_cmpos.corpus.post import Post, ReadOptions

CLEAN = 'id,body\n1,"kya\nhai"\n2,\n3,ok\n'


def records(path, column="body"):
    return [
        list(post.fields.values()) for post in open_posts(path, ReadOptions(text_column=column))[1]
    ]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN,
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        "sep=,\n" + CLEAN,
        "Body\n\nExported 2 Jan, by hand\n" + CLEAN,
        CLEAN.replace("id,body", "ID, Body "),
        CLEAN.replace("2,\n", "\n,\n2,\n\n"),
        CLEAN.replace("ok\n", "ok,,"),
    ],
)
def test_an_export_as_people_save_it(write, text):
    assert records(write("posts.csv", text)) == [["1", "kya\nhai"], ["2", ""], ["3", "ok"]]


def test_quotes_in_a_raw_tsv_are_text(write):
    path = write("posts.tsv", 'id\tbody\n1\t"wah\n2\t"ok" bro\n3\tkya"\n')
    assert records(path) == [["1", '"wah'], ["2", '"ok" bro'], ["3", 'kya"']]


def test_a_table_with_no_header_takes_a_column_number(write):
    assert records(write("posts.tsv", "1\tx y\n2\tz\n"), "2") == [["1", "x y"], ["2", "z"]]


@pytest.mark.parametrize("delimiter", ",\t;")
def test_an_export_is_known_by_its_text_heading(write, delimiter):
    assert records(write("piped", "id,Text\n1,ok\n".replace(",", delimiter)), None) == [["1", "ok"]]


def test_one_column_needs_no_quotes(write):
    assert records(write("posts.csv", 'body\nkya, hai\n""\n')) == [["kya, hai"], [""]]


def test_repeated_and_blank_headings_lose_no_cell(write):
    assert records(write("posts.csv", ",a,a,body\n1,2,3,4\n")) == [["1", "2", "3", "4"]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,comment\n1,a\n", r":1: no column 'body' among \['id', 'comment'\]"),
        ("id,comment\n1,a\n2,Body\n3,b\n", ":1: no column 'body'"),
        ("comment\na\nbody\nb\n", ":1: no column 'body'"),
        ("body,body\na,b\n", ":1: 2 columns are called"),
        (CLEAN + "4,kya, hai\n", ":6: 3 cells under 2 headings"),
        (CLEAN + '4,"never closed\n5,ok\n', ":6: unexpected end of data"),
    ],
)
def test_an_ambiguous_table_names_its_line(write, text, message):
    with pytest.raises(CmposError, match=message):
        records(write("posts.csv", text))


@given(
    st.lists(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0")), max_size=4)
)
def test_any_text_survives_a_csv(tmp_path_factory, texts):
    path, rows = tmp_path_factory.getbasetemp() / "any.csv", [["7", text] for text in texts]
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["id", "body"], *rows])
    assert records(path) == rows


@pytest.mark.parametrize(
    ("cell", "inert"),
    [(cell, f"'{cell}") for cell in ("=1+1", "@x", "+cmd", "-2+3", " =A1", "\tx")]
    + [(cell, cell) for cell in ("-5", "+1.5e3", "-1,200.50", "a=b")],
)
def test_a_spreadsheet_runs_no_cell(written, cell, inert):
    post = Post(text=cell, fields={cell: cell})
    text = written("csv", [post]).decode("utf-8-sig")
    assert [row[0] for row in csv.reader(io.StringIO(text))] == [inert, inert]


@pytest.mark.parametrize(
    ("text", "column", "expected"),
    [
        ("kya hai\narre, mast\n", "1", [["kya hai"], ["arre, mast"]]),
        ("wah, ji\narre, mast\n", "1", [["wah, ji"], ["arre, mast"]]),
        ("1;arre, mast\n2;ok\n", "2", [["1", "arre, mast"], ["2", "ok"]]),
        ('1,"a\nb",x\n2,c,y\n', "2", [["1", "a\nb", "x"], ["2", "c", "y"]]),
        ('"Your\nname",body,"Stars\n(1-5)"\nx,ok,4\n', "body", [["x", "ok", "4"]]),
    ],
)
def test_records_are_parsed_before_the_header_is_sought(write, text, column, expected):
    assert records(write("posts.csv", text), column) == expected


@pytest.mark.parametrize("gap", ["", "\n"])
def test_a_record_is_never_the_header(write, gap):
    rows = ["id,comment,kind", "a1,kya hai,body", "a2,ok,image", ""]
    with pytest.raises(CmposError, match=r"no column 'body' among \['id', 'comment', 'kind'\]"):
        records(write("posts.csv", f"\n{gap}".join(rows)))


def test_every_short_row_is_named(write):
    with pytest.raises(CmposError, match=r"(?s):2: 2 cells.*:3: 2 cells.*--bad-rows"):
        records(write("posts.csv", "id,body,likes\n1,kya\nhai,5\n2,ok,7\n"))
