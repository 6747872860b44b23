import shutil

import pytest
import spacy
from spacy.tokens import Doc
from spacy.training import Example

from spacy_cmpos import CmposError, load
from spacy_cmpos.components.pipelines import blank_pipeline

EVEN = "0.2 0.2 0.2 0.2 0.2\n"


def rules(**config):
    nlp = blank_pipeline()
    nlp.add_pipe(
        "cm_rule_tagger", config={k: v if k == "plain" else str(v) for k, v in config.items()}
    )
    return nlp


def explained(nlp, text):
    return {item.text: item for item in nlp.get_pipe("cm_rule_tagger").explain(nlp.make_doc(text))}


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        ("The union is in a sad state", "state", "NOUN NOUN"),
        ("Please do not state the obvious", "state", "VERB VERB"),
        ("I have a bad cold today", "cold", "NOUN NOUN"),
        ("The cold war was over long ago", "cold", "ADJECTIVE ADJ"),
        ("the geese went", "went", "VERB VERB"),
        ("it was goooood", "goooood", "ADJECTIVE ADJ"),
        ("in a box", "in", "OTHER ADP"),
        ("in a box", "a", "OTHER DET"),
        ("only 42 !!", "42", "OTHER NUM"),
        ("only 42 !!", "!!", "OTHER PUNCT"),
        ("see #this", "#this", "OTHER X"),
    ],
)
def test_tags(text, word, expected):
    assert {t.text: f"{t.tag_} {t.pos_}" for t in load("rules")(text)}[word] == expected


def test_indian_words_are_not_looked_up_as_english():
    nlp = load("rules")
    assert [token.pos_ for token in nlp("main to")] == ["ADJ", "PART"]
    doc = nlp.make_doc("main jaunga")
    for token in doc:
        token._.lang = "HI"
    assert [token.pos_ for token in nlp(doc)] == ["PRON", "VERB"]


def test_the_plain_algorithm_sums_transitions_both_ways():
    state = explained(rules(plain=True), "sad state quickly")["state"]
    assert state.rule == "wordnet, neighbours"
    assert state.scores == pytest.approx({"NOUN": 0.639 + 0.025, "VERB": 0.024 + 0.094})


def test_the_plain_algorithm_on_unknown_and_lonely_words():
    found = explained(rules(plain=True), "Zorbly zorbness zorbq state zorbq")
    assert [(item.tag, item.rule) for item in found.values()] == [
        ("NOUN", "capital"),
        ("NOUN", "suffix -ness"),
        ("OTHER", "unknown"),
        ("OTHER", "wordnet, neighbours"),
    ]


def test_own_resources_are_used_and_saved(write, tmp_path):
    folder = tmp_path / "dict"
    folder.mkdir()
    for name in ["cntlist.rev", "data.noun"]:
        write(f"dict/{name}", "")
    for part in ("noun", "verb", "adj", "adv"):
        write(f"dict/{part}.exc", "")
        write(f"dict/index.{part}", "blick v 1 0\n" if part == "verb" else "")
    suffixes = write("suffixes.tsv", "\ufeff#SUFFIX\tPOS\r\no\tNOUN\r\n\r\nato\tadverb\r\n")
    rules(wordnet=folder, suffixes=suffixes, transitions=write("t.tsv", EVEN * 5)).to_disk(
        tmp_path / "m"
    )
    shutil.rmtree(folder)
    suffixes.unlink()
    assert [t.tag_ for t in spacy.load(tmp_path / "m")("blicks potato")] == ["VERB", "ADVERB"]


@pytest.mark.parametrize(
    ("setting", "text", "line"),
    [
        ("suffixes", "ly\tADVERB\nness\n", 2),
        ("suffixes", "# note\nly\tADV\n", 2),
        ("suffixes", "ly\tADVERB\nly\tNOUN\n", 2),
        ("transitions", EVEN + "0.5 0.5\n" + EVEN * 3, 2),
        ("transitions", EVEN * 2 + "nan 0 0 0 1\n" + EVEN * 2, 3),
        ("transitions", EVEN * 4, 4),
        ("transitions", EVEN * 6, 6),
    ],
)
def test_a_malformed_file_names_its_line(write, setting, text, line):
    with pytest.raises(CmposError, match=rf"mine\.tsv:{line}: "):
        rules(**{setting: write("mine.tsv", text)})("word")


def test_transitions_are_estimated_only_on_request():
    nlp = load("rules")
    component, words = nlp.get_pipe("cm_rule_tagger"), ["a", "b"]
    examples = [Example(Doc(nlp.vocab, words), Doc(nlp.vocab, words, tags=["NN", "RB"]))] * 5
    component.initialize(lambda: examples)
    assert component.tagger.transitions[0][3] == 0.025
    component.initialize(lambda: examples, estimate_transitions=True)
    assert component.tagger.transitions[0] == [0.1, 0.1, 0.1, 0.6, 0.1]
