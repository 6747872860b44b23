import csv
import io
import json
import subprocess
import sys

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_cmpos.components.pipelines import assemble

EXPORT = 'id,body,stars\n1,"yeh phone\n  accha hai",5\n2,,\n3,=wah <b>,-1\n'


def records(text):
    return [json.loads(line) for line in text.split("\n") if line]


def test_records_keep_their_fields_and_gain_tokens(cmpos, write):
    tagged = records(cmpos("tag", write("posts.csv", EXPORT), "--text-column", "body"))
    assert [list(record) for record in tagged] == [
        ["id", "body", "stars", "main_lang", "tokens"]
    ] * 3
    assert [record["body"] for record in tagged] == ["yeh phone\n  accha hai", "", "=wah <b>"]
    word = {"text": "accha", "start": 12, "end": 17, "lang": "hi", "tag": "ADJ", "pos": "ADJ"}
    word["norm"] = "accha"
    assert (tagged[0]["tokens"][2], tagged[1]["tokens"]) == (word, [])


def test_json_values_survive_even_half_an_emoji(cmpos, write):
    given = [{"text": "ok\ud83d", "n": 2**70, "tags": [1]}, {"text": None}]
    tagged = records(cmpos("tag", write("in.jsonl", "\n".join(map(json.dumps, given)))))
    assert [len(record.pop("tokens")) for record in tagged] == [2, 0]
    assert [record.pop("main_lang") for record in tagged] == ["en", None]
    assert tagged == given


def test_every_output_format_has_every_record(cmpos, write, tmp_path, nlp):
    source = write("posts.csv", EXPORT)
    for suffix in ("csv", "conllu", "spacy", "html"):
        cmpos("tag", source, "--text-column", "body", "-o", f"out.{suffix}")
    rows = list(csv.DictReader(io.StringIO((tmp_path / "out.csv").read_text("utf-8-sig"))))
    assert [row["token_pos"] for row in rows[:2]] == ["DET NOUN ADJ AUX", ""]
    assert (rows[2]["body"], rows[2]["stars"]) == ("'=wah <b>", "-1")
    assert (tmp_path / "out.conllu").read_text().count("# id = ") == 2
    docs = list(DocBin().from_disk(tmp_path / "out.spacy").get_docs(nlp.vocab))
    assert [doc.text for doc in docs] == [rows[0]["body"], "", "=wah <b>"]
    assert (docs[0][0]._.lang, docs[0][0].pos_) == ("hi", "DET")
    page = (tmp_path / "out.html").read_text()
    assert page.count('class="entities"') == 3
    assert "<b>" not in page


def test_a_shared_task_file_is_answered_row_for_row(cmpos, write):
    given = "\nnenu\tT\n#ok\tR\n\n\n\tR\n\u200elove\tE\n"
    rows = [row.split("\t") for row in cmpos("tag", write("test.txt", given)).split("\n")]
    assert ["\t".join(row[:2]) for row in rows] == given.split("\n")
    assert rows[1] == ["nenu", "T", "PRON"]


def test_two_jobs_read_standard_input_and_give_the_same_bytes(python, hindi):
    text = "".join(" ".join(post.tokens) + "\n" for post in hindi) * 3
    one, two = (python("-m", "spacy_cmpos", "tag", "--jobs", n, input=text) for n in (1, 2))
    assert one == two
    assert one.count("\n") == 3 * len(hindi)


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_closed_pipe_ends_it_quietly(write, jobs):
    source = write("posts.txt", "kya scene hai\n" * 20_000)
    command = [sys.executable, "-m", "spacy_cmpos", "tag", source, "--jobs", jobs]
    subprocess.run(command, capture_output=True, check=True)  # A first run says that it compiles.
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b'{"text"')
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_failure_leaves_the_old_output_and_no_draft(cmpos, write, tmp_path):
    source = write("posts.csv", "id,text\n" + "1,ok\n" * 5000 + "2,a,b\n")
    target = write("out.jsonl", "old")
    assert "posts.csv:5002" in cmpos("tag", source, "-o", target, fails=True)
    assert target.read_text() == "old"
    assert sorted(tmp_path.iterdir()) == [target, source]


def test_the_input_is_never_overwritten(cmpos, write, tmp_path):
    source = write("posts.txt", "ok\n")
    (tmp_path / "link.txt").symlink_to(source)
    assert "also the input" in cmpos("tag", source, "-o", "link.txt", fails=True)
    assert source.read_text() == "ok\n"


@pytest.mark.parametrize(
    ("name", "text"), [("a.csv", "text,tokens\nok,3\n"), ("a.jsonl", '{"text": "ok", "tokens": 3}')]
)
def test_a_field_called_tokens_is_not_lost(cmpos, write, name, text):
    assert "rename it" in cmpos("tag", write(name, text), fails=True)


def test_languages_bring_the_indian_lexicons_to_the_rules(cmpos, write):
    options = ["--model", "rules", "--languages", "hi", "--output-format", "slashed"]
    assert (
        cmpos("tag", write("a.txt", "main ghar jaunga\n"), *options)
        == "main/hi/OTHER ghar/hi/NOUN jaunga/hi/VERB\n"
    )


def test_conllu_keeps_the_texts_spacing(cmpos, write):
    cmpos("tag", write("a.txt", "kya?nahi, bas\n"), "-o", "b.conllu")
    assert (
        records(cmpos("tag", "b.conllu", "--output-format", "jsonl"))[0]["text"] == "kya?nahi, bas"
    )


def test_text_prints_a_table(cmpos):
    rows = [
        line.split() for line in cmpos("tag", "--text", "[bold] bahut accha hai\x1b").splitlines()
    ]
    assert ["accha", "hi", "ADJ", "ADJ"] in rows
    assert ["\\x1b"] in [row[:1] for row in rows]


def test_the_most_doubtful_posts_come_once_each_ready_to_correct(cmpos, write, hindi):
    texts = [" ".join(post.tokens[::-1]) for post in hindi[:30]]
    posts = write("posts.txt", "\n".join([*texts, "", *texts]))
    doubts = {}
    for record in records(cmpos("tag", posts, "--confidence")):
        wrong = [1 - token["confidence"] for token in record["tokens"]]
        doubts[" ".join(token["text"] for token in record["tokens"])] = sum(wrong) / (
            len(wrong) + 3
        )
    cmpos("tag", posts, "--least-confident", 3, "-o", "fix.tsv")
    chosen = records(cmpos("convert", "fix.tsv", "-", "--output-format", "jsonl"))
    assert [record["text"] for record in chosen] == sorted(doubts, key=doubts.get)[:-4:-1]


def test_a_pipeline_with_other_components_gives_the_same_tokens(cmpos, write, taggers, tmp_path):
    nlp = assemble(*taggers)
    nlp.to_disk(tmp_path / "plain")
    nlp.add_pipe("attribute_ruler").add([[{"LOWER": "wah"}]], {"TAG": "CHEER"})
    nlp.to_disk(tmp_path / "more")
    assert spacy.load(tmp_path / "more")("wah")[0].tag_ == "CHEER"
    for source in (
        write("a.txt", "yeh  phone\n\nwah\n"),
        write("b.txt", "yeh\thi\n\tuniv\nphone\ten\n\nwah\thi\n"),
    ):
        plain, more = (
            cmpos("tag", source, "--model", m, "--output-format", "columns")
            for m in ("plain", "more")
        )
        assert more.split("wah") == [
            plain.split("wah")[0],
            "\thi\tCHEER" + "\n" * (1 + (source.stem == "a")),
        ]
