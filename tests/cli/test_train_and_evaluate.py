import json

import pytest
import spacy

from spacy_cmpos import load
from spacy_cmpos.evaluation.scores import ScoredToken, compare, interval

CORPUS = "ghar\thi\tN_NN\nchalo\thi\tV_VM\n\ngood\ten\tJJ\nplan\ten\tN_NN\n\n" * 5


@pytest.fixture
def model(cmpos, write, tmp_path):
    cmpos("train", write("train.tsv", CORPUS), "-o", "model")
    return tmp_path / "model"


def test_train_writes_a_pipeline_with_no_corpus_text(model):
    assert spacy.load(model).pipe_names == load().pipe_names
    assert not [p for p in model.rglob("*") if p.is_file() and b"chalo" in p.read_bytes()]


def test_evaluate_gives_every_breakdown(cmpos, write, model):
    gold = write("gold.tsv", "ghar\thi\tN_NN\nchalo\thi\tV_VM\n\ngood\ten\tJJ\nplans\ten\tV_VM\n")
    summary = json.loads(cmpos("evaluate", model, gold, "--json"))
    assert list(summary["conditions"]) == ["gold", "predicted", "absent"]
    scores = summary["conditions"]["gold"]
    assert scores["interval"][0] < scores["accuracy"] == 75 < scores["interval"][1]
    assert scores["per_tag"]["V_VM"] == {"accuracy": 50, "tokens": 2, "precision": 100}
    assert scores["per_language"]["en"] == {"accuracy": 50, "tokens": 2}
    assert scores["words"]["unknown"] == {"accuracy": 0, "tokens": 1}


def test_other_tag_sets_are_mapped_or_refused(cmpos, write, model):
    upos = write("upos.txt", "ghar/NOUN chalo/VERB\n")
    assert "mapped to UPOS" in cmpos("evaluate", model, upos)
    typo = cmpos("evaluate", model, write("typo.txt", "ghar/NOUN " * 3 + "ghar/NUON\n"), "--json")
    assert json.loads(typo)["conditions"]["absent"]["tokens"] == 4
    assert "five classes" in cmpos("evaluate", "rules", upos)
    own = [
        "evaluate",
        model,
        write("own.tsv", "ghar\tnaam\nchalo\tkriya\n"),
        "--columns",
        "token,tag",
    ]
    assert "--tag-map" in cmpos(*own, fails=True)
    summary = cmpos(*own, "--json", "--tag-map", write("map.tsv", "naam\tNOUN\nkriya\tVERB\n"))
    assert json.loads(summary)["conditions"]["absent"]["accuracy"] == 100


def test_the_report_is_inert_and_compares(cmpos, write, model, tmp_path):
    gold = write("gold.tsv", CORPUS + "<script>\ten\tPSP\n")
    assert "points against default" in cmpos(
        "evaluate", model, gold, "--report", "r.html", "--compare", "default"
    )
    page = (tmp_path / "r.html").read_text()
    assert "<mark>&lt;script&gt;</mark>" in page
    assert "<script" not in page
    assert "http" not in page.replace("http-equiv", "")


def judged(rights):
    return [
        ScoredToken(post, 0, "w", None, None, "A", "A" if ok else "B")
        for post, ok in enumerate(rights)
    ]


def test_the_interval_is_wilsons_and_widens_when_errors_cluster():
    tokens = judged([True] * 80 + [False] * 20)
    assert interval(tokens) == pytest.approx([71.12, 86.66], abs=0.01)
    assert interval([token._replace(post=token.post // 10) for token in tokens])[0] < 55


@pytest.mark.parametrize(("wins", "significant"), [(0, False), (3, False), (12, True)])
def test_only_a_clear_lead_is_significant(wins, significant):
    result = compare(judged([True] * 50), judged([False] * wins + [True] * (50 - wins)))
    assert (result["difference"], result["significant"]) == (2 * wins, significant)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "No such file"),
        ("", "no part-of-speech tags"),
        ("ghar\nplan\n", "no part-of-speech tags"),
        (CORPUS.encode("utf-16-le"), "--encoding"),
        (CORPUS + "bas\thi\n", "bad.tsv:31: 'bas' has no tag"),
    ],
)
def test_a_bad_corpus_gives_one_message_and_keeps_the_old_model(
    cmpos, write, model, content, message
):
    before = (model / "cm_hmm_tagger" / "model.bin").read_bytes()
    if content is not None:
        write("bad.tsv", content)
    (error,) = cmpos("train", "bad.tsv", "-o", model, "--strict", fails=True).splitlines()
    assert message in error
    assert (model / "cm_hmm_tagger" / "model.bin").read_bytes() == before


def test_a_training_killed_while_saving_keeps_the_old_model(python, write, model):
    write("new.tsv", "ghar\tNOUN\n")
    code = """
import os, sys
from spacy_cmpos.cli import main
from spacy_cmpos.components.base import StoredComponent
StoredComponent.to_disk = lambda *_, **__: os._exit(0)
sys.argv = ["cmpos", "train", "new.tsv", "-o", "model"]
main()
"""
    python("-c", code)
    assert spacy.load(model)("ghar")[0].tag_ == "N_NN"


def test_training_replaces_a_model_but_no_other_files(cmpos, write, model):
    cmpos("train", "train.tsv", "-o", model, "--emissions", "counts")
    notes = write("model/notes.txt", "mine")
    assert "notes.txt" in cmpos("train", "train.tsv", "-o", model, fails=True)
    assert notes.exists()


@pytest.mark.parametrize("name", ["cm_hmm_tagger/model.bin", "config.cfg", "meta.json"])
def test_a_damaged_model_gives_one_message(cmpos, model, name):
    (model / name).write_bytes((model / name).read_bytes()[:90])
    (error,) = cmpos("tag", "--text", "ghar", "--model", model, fails=True).splitlines()
    assert str(model) in error


def test_adapting_the_bundled_model(cmpos, write, tmp_path):
    mine = write("mine.txt", "yeh/hi/DET noise/ne/PROPN mast/hi/ADJ hai/hi/AUX\n" * 10)
    cmpos("train", mine, "--base", "default", "-o", "mine")
    nlp = spacy.load(tmp_path / "mine")
    assert [(t._.lang, t.tag_) for t in nlp("yeh noise mast hai")][1] == ("ne", "PROPN")
    assert [t.tag_ for t in nlp("padam romba mokka")] == ["NOUN", "ADV", "ADJ"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("- {path: a, wieght: 2}", "no setting 'wieght'"),
        ("- {path: a, weight: 0}", "above 0"),
        ("a: [", "mix.yml"),
    ],
)
def test_a_bad_source_list(cmpos, write, text, message):
    assert message in cmpos("train", "--sources", write("mix.yml", text), "-o", "m", fails=True)


def test_check_finds_each_kind_of_fault(cmpos, write):
    corpus = write("c.tsv", CORPUS * 2 + "ghar\thi\tJJ\nbas\thi\nkam\thi\tN_NM\n")
    found = json.loads(cmpos("check", corpus, "--test", write("t.txt", "Ghar, chalo!\n"), "--json"))
    assert (found["posts"], found["tokens"], len(found["overlap"])) == (21, 43, 10)
    assert found["malformed"] == [f"{corpus}:62: 'bas' has no tag"]
    assert found["tag_typos"] == [f"{corpus}:63: the tag N_NM is suspect; did you mean N_NN?"]
    assert found["inconsistent"] == [f"{corpus}:61: 'ghar' is JJ here, but N_NN elsewhere (10×)"]


def test_check_takes_a_folder_of_test_files(cmpos, write, tmp_path):
    (tmp_path / "tests").mkdir()
    write("tests/t.txt", "Ghar, chalo!\n")
    found = json.loads(cmpos("check", write("c.tsv", CORPUS), "--test", "tests", "--json"))
    assert len(found["overlap"]) == 5


def test_convert_keeps_languages_through_every_format(cmpos, write, tmp_path):
    write("a.tsv", CORPUS)
    cmpos("convert", "a.tsv", "b.spacy")
    cmpos("convert", "b.spacy", "c.jsonl")
    cmpos("convert", "c.jsonl", "d.conllu")
    assert "ghar\t_\tNOUN\tN_NN" in (tmp_path / "d.conllu").read_text()
    assert cmpos("convert", "d.conllu", "-", "--xpos") == CORPUS
