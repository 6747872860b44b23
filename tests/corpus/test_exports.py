import csv
import datetime
import gzip
import json
import sys

import conllu
import openpyxl
import pyarrow
import pyarrow.parquet
import pytest
from spacy.tokens import DocBin
from spacy.training.converters import conllu_to_docs
from spacy.vocab import Vocab

from spacy_cmpos import CmposError
from spacy_cmpos.corpus.formats import excel, jsonl

RECORDS = [{"id": "1", "text": "क्या scene 😂"}, {"id": "2", "text": "mast\nphone"}]
CSV = 'id,text\n1,क्या scene 😂\n2,"mast\nphone"\n'


def lines_of(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def workbook(path, *rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv.gz", gzip.compress(CSV.encode())),
        ("a.jsonl.GZ", gzip.compress(lines_of(*RECORDS).encode())),
        ("a.txt", CSV.replace(",", "\t").encode("utf-16")),
        ("a.csv", ("\ufeff" + CSV).encode("utf-16-be")),
        ("a.json", json.dumps(RECORDS)),
        ("a.json", json.dumps(RECORDS, indent=2)),
        ("a.txt", json.dumps(RECORDS, indent=2)),
    ],
)
def test_the_same_records_in_any_wrapping(read, write, name, content):
    assert read(write(name, content)) == RECORDS


def test_an_array_is_read_as_it_comes(read, write, monkeypatch):
    monkeypatch.setattr(jsonl, "MAX_LINE_LENGTH", 100)
    assert read(write("a.json", json.dumps(RECORDS * 200, indent=1))) == RECORDS * 200
    with pytest.raises(CmposError, match=r"b\.json:3: not a JSON array"):
        read(write("b.json", '[\n{"text": "a"},\n{"text": }]'))


@pytest.mark.parametrize("name", ["a.csv.gz", "a.xlsx", "a.parquet"])
def test_a_damaged_file_is_named(read, write, name):
    with pytest.raises(CmposError, match=f"{name} is not a whole"):
        read(write(name, gzip.compress(CSV.encode())[:-9]))


def test_nested_text(cmpos, write):
    source = write("a.jsonl", lines_of({"snippet": {"Text": "mast"}}, {"snippet": None}))
    assert "there are: snippet.Text" in cmpos("tag", source, fails=True)
    cmpos("tag", source, "--text-column", "snippet.text", "-o", "b.jsonl")
    first, second = map(json.loads, cmpos("tag", "b.jsonl").splitlines())
    assert (first["snippet"], first["tokens"][0]["text"], second["tokens"]) == (
        {"Text": "mast"},
        "mast",
        [],
    )


def test_a_workbook_keeps_its_values(read, tmp_path):
    day = datetime.datetime(2024, 3, 5, 10, 15)
    rows = [["Survey"], [], ["when", "Comment"], [day, "=wah"], [], [None, 500, "extra"]]
    assert read(workbook(tmp_path / "a.xlsx", *rows), text_column="comment") == [
        {"when": day, "Comment": "=wah"},
        {"when": None, "Comment": 500, "column_3": "extra"},
    ]


def test_text_in_a_workbook_stays_text_and_unaltered(cmpos, write, read, tmp_path):
    texts = [
        "=1+1",
        "@ravi hi",
        "007",
        " a\x07b\r\n ",
        "<r><t>x</t></r>",
        "http://example.org",
        "{=A1}",
    ]
    source = write("a.jsonl", lines_of(*({"id": 2**60, "text": text} for text in texts)))
    cmpos("tag", source, "-o", "a.xlsx")
    assert [(r["id"], r["text"]) for r in read(tmp_path / "a.xlsx")] == [
        (str(2**60), t) for t in texts
    ]
    cells = openpyxl.load_workbook(tmp_path / "a.xlsx").active["B"]
    assert {(cell.data_type, cell.hyperlink) for cell in cells} == {("s", None)}


@pytest.mark.parametrize(
    ("text", "options"),
    [("ok\n" * 10, []), ("ok ok ok\n" * 4, ["--per-token"]), ("a" * 40_000, [])],
)
def test_excels_limits_are_checked_before_tagging(
    cmpos, write, monkeypatch, tmp_path, text, options
):
    monkeypatch.setattr(excel, "MAX_ROWS", 10)
    monkeypatch.setattr("spacy_cmpos.runtime.streams.map_batches", None)
    assert "Excel's limit" in cmpos(
        "tag", write("a.txt", text), "-o", "a.xlsx", *options, fails=True
    )
    assert not (tmp_path / "a.xlsx").exists()


def test_parquet_keeps_its_types(cmpos, tmp_path):
    numbers = pyarrow.array([1, None], pyarrow.int16())
    given = pyarrow.table({"n": numbers, "meta": [{"a": [1]}, None], "text": ["mast phone", None]})
    pyarrow.parquet.write_table(given, tmp_path / "a.parquet")
    cmpos("tag", "a.parquet", "-o", "b.parquet")
    tagged = pyarrow.parquet.read_table(tmp_path / "b.parquet")
    assert tagged.select(given.column_names).equals(given)
    assert tagged.to_pylist() == list(map(json.loads, cmpos("tag", "b.parquet").splitlines()))


def test_parquet_names_its_extra(cmpos, write, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    assert "[parquet]" in cmpos("tag", write("a.txt", "ok"), "-o", "a.parquet", fails=True)


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx", "parquet", "csv.gz"])
def test_every_table_keeps_every_field_even_a_late_one(cmpos, write, read, tmp_path, suffix):
    records = [{"id": 1, "text": "ok"}] * 1500 + [{"id": "x", "text": "mast", "late": "yes"}]
    cmpos("tag", write("a.jsonl", lines_of(*records)), "-o", f"out.{suffix}")
    *rest, last = read(tmp_path / f"out.{suffix}")
    assert (len(rest), str(rest[0]["id"]), last["id"], last["late"]) == (1500, "1", "x", "yes")


def test_the_formula_guard_is_mentioned_once(cmpos, write, tmp_path):
    source = write("a.csv", "id,text\n" + "1,@ravi hi\n2,=1+1\n3,@SUM(A1)\n" * 700)
    cmpos("tag", source, "-o", "out.csv")
    assert cmpos.stderr.count("verbatim") == 1
    cmpos("tag", source, "-o", "out.tsv")
    rows = list(csv.reader((tmp_path / "out.tsv").read_text().splitlines(), delimiter="\t"))
    assert [row[1] for row in rows[1:4]] == ["@ravi hi", "'=1+1", "'@SUM(A1)"]


@pytest.mark.parametrize(
    ("name", "good", "bad", "header"),
    [
        ("a.csv", b"1,ok\n", b"2,a,b\n", b"id,text\n"),
        ("a.csv", b"1,ok\n", b"2\n", b"id,text\n"),
        ("a.csv", b"1,ok\n", b'2,"never closed\n', b"id,text\n"),
        ("a.csv", b"1,ok\n", b"2,caf\xe9\n", b"id,text\n"),
        ("a.jsonl", b'{"text": "ok"}\n', b'{"text": \n', b""),
        ("a.txt", b"ok\n", b"caf\xe9\n", b""),
    ],
)
def test_a_bad_row_ends_the_job_or_is_set_aside(cmpos, write, tmp_path, name, good, bad, header):
    source = write(name, header + good * 3 + bad + good * 3)
    assert f"{name}:{4 + bool(header)}:" in cmpos("tag", source, fails=True)
    assert cmpos("tag", source, "--bad-rows", "bad").count("\n") == 6
    assert (tmp_path / "bad").read_bytes() == header + bad


@pytest.mark.parametrize(
    "stamp",
    [
        "05/03/24, 10:15 am - ",
        "3/5/24, 10:15\u202fPM - ",
        "05.03.2024, 22:15 - ",
        "2024-03-05 22.15 - ",
        "5/3/24, 10:15 p. m. - ",
        "[05/03/24, 10:15:30\u202fAM] ",
        "\u200e[5/3/2024 22:15:30] ",
        "05/03/24,\xa010:15\xa0am\xa0-\xa0",
    ],
)
def test_whatsapp(read, write, stamp):
    entries = ["Messages and calls are end-to-end encrypted.", 'A changed the subject to "x: y"']
    entries += ["Group: \u200eA added B", "A: time: 5\n\ndoosri line", "B: <Media omitted>"]
    entries += ["B: \u200eimage omitted", "+91 00000: ok <This message was edited>"]
    records = read(write("chat.txt", "".join(f"{stamp}{entry}\n" for entry in entries)))
    assert [(r["sender"], r["text"]) for r in records] == [
        ("A", "time: 5\n\ndoosri line"),
        ("+91 00000", "ok"),
    ]
    assert records[0]["time"] == " ".join(stamp.strip("\u200e[] -\xa0").split())


def test_a_records_own_tokens(cmpos, write):
    unfit = write("a.jsonl", lines_of({"text": "kya scene", "tokens": ["scene"]}))
    assert "does not fit the text" in cmpos("tag", unfit, fails=True)
    own = {"text": "h&m  mast", "tokens": [{"text": "h&m", "ent": "ORG"}, "mast"]}
    first, second = json.loads(cmpos("tag", write("b.jsonl", lines_of(own))))["tokens"]
    assert (first["ent"], second["start"], second["pos"]) == ("ORG", 5, "ADJ")


def test_other_tools_accept_the_conllu(cmpos, write, tmp_path):
    texts = ["a  b\tc😂", "", " kya\n\u2028scene \u200b <br /> ", "\u095bरा", "_ # 1"]
    cmpos(
        "tag",
        write("a.jsonl", lines_of(*({"n\nb": [1], "text": t} for t in texts))),
        "-o",
        "a.conllu",
    )
    assert "left out 1, from line 2" in cmpos.stderr
    written = (tmp_path / "a.conllu").read_text("utf-8")
    sentences = conllu.parse(written)
    assert [sentence.metadata["sent_id"] for sentence in sentences] == ["1", "3", "4", "5"]
    assert sentences[0].metadata["text"] == "a b c😂"
    assert "SPACE" not in {token["upos"] for sentence in sentences for token in sentence}
    docs = conllu_to_docs(written, n_sents=1, no_print=True)
    assert list(map(len, docs)) == list(map(len, sentences))


def test_a_multiword_token_is_spaced_as_it_was_typed(cmpos, write):
    rows = ["1-2 can't SpaceAfter=No", "1 ca _", "2 n't _", "3 ! _"]
    text = "".join("{}\t{}\t_\t_\t_\t_\t_\t_\t_\t{}\n".format(*row.split()) for row in rows)
    assert (
        json.loads(cmpos("tag", write("a.conllu", text), "--output-format", "jsonl"))["text"]
        == "can't!"
    )


def test_a_docbin_holds_any_value(cmpos, write, tmp_path):
    cmpos("tag", write("a.jsonl", lines_of({"ids": [2**64, 7], "text": "ok"})), "-o", "a.spacy")
    (doc,) = DocBin().from_disk(tmp_path / "a.spacy").get_docs(Vocab())
    assert list(doc.user_data["cmpos_fields"]["ids"]) == [str(2**64), 7]
