import json

import pytest
import spacy

GOLD = "kya\thi\tPRON\nscene\ten\tNOUN\nhai\thi\tAUX\n\nmast\thi\tADJ\n"
LANGUAGES = "kya\tHI\nscene\tEN\nhai\tHI\n\nmast\tHI\nphone\tEN\n\n" * 5


def test_a_corpus_of_languages_is_checked_trained_and_scored(cmpos, write, tmp_path):
    corpus = write("lid.txt", LANGUAGES)
    assert json.loads(cmpos("check", corpus, "--json"))["languages"] == {"HI": 15, "EN": 10}
    cmpos("train", corpus, "-o", "model")
    assert spacy.load(tmp_path / "model").pipe_names == ["cm_lang_tagger"]
    gold = write("gold.txt", "kya\tHI\nscene\tHI\nhai\tHI\nphone\tEN\n")
    scores = json.loads(cmpos("evaluate", "model", gold, "--json", "--report", "r.html"))
    assert (scores["language_accuracy"], scores["conditions"]) == (75, {})
    assert scores["languages"] == {
        "hi": {"precision": 100, "recall": 66.67, "f1": 80, "tokens": 3},
        "en": {"precision": 50, "recall": 100, "f1": 66.67, "tokens": 1},
    }
    assert "Word languages: +0.00" in cmpos("evaluate", "model", gold, "--compare", "model")
    assert "nothing to score" in cmpos("evaluate", "rules", gold, fails=True)


def test_adapting_on_languages_alone_keeps_the_tags(cmpos, write, tmp_path):
    cmpos("train", write("lid.txt", LANGUAGES), "--base", "default", "-o", "model")
    assert [t.pos_ for t in spacy.load(tmp_path / "model")("mast phone")] == ["ADJ", "NOUN"]


def test_a_tagged_file_stands_for_a_model(cmpos, write):
    gold, theirs = (
        write("gold.tsv", GOLD),
        write("theirs.txt", "kya/PRON scene/VERB hai/AUX mast/ADJ\n"),
    )
    scores = json.loads(cmpos("evaluate", theirs, gold, "--json", "--compare", gold))
    assert scores["conditions"]["file"]["accuracy"] == 75
    assert scores["comparison"]["file"]["accuracies"] == [75, 100]
    comparison = json.loads(cmpos("evaluate", "default", gold, "--json", "--compare", theirs))[
        "comparison"
    ]
    assert {name: row["accuracies"][1] for name, row in comparison.items()} == dict.fromkeys(
        ["gold", "predicted", "absent"], 75
    )


def test_a_models_output_scores_as_the_model_does(cmpos, root):
    gold = root / "assets/heldout/written/hi-roman.txt"
    cmpos("tag", gold, "-o", "out.conllu")
    model, file = (
        json.loads(cmpos("evaluate", name, gold, "--json", "--xpos"))
        for name in ("default", "out.conllu")
    )
    assert file["conditions"]["file"]["per_tag"] == model["conditions"]["gold"]["per_tag"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            GOLD.replace("mast", "must"),
            "theirs.tsv:5: the token is 'must', where the gold corpus has 'mast', at line 5",
        ),
        (GOLD + "ji\thi\tPART\n", "theirs.tsv:6: 'ji' comes after"),
        (GOLD.split("\n\n")[0], "goes on with 'mast', at line 5"),
    ],
)
def test_tokens_that_do_not_line_up(cmpos, write, text, message):
    assert message in cmpos(
        "evaluate", write("theirs.tsv", text), write("gold.tsv", GOLD), fails=True
    )
