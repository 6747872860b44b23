import numpy as np
import pytest

from spacy_cmpos.hmm.decoder import UNITS_PER_NAT
from spacy_cmpos.hmm.emissions.counts import CountEmissions
from spacy_cmpos.hmm.fit import fit
from spacy_cmpos.hmm.training_set import LabelledSentences
from spacy_cmpos.resources.lexicon import Entry, paper_dictionaries
from spacy_cmpos.text.batch import Batch
from spacy_cmpos.text.words import words_of


def train(rows, **options):
    words, languages, tags = (
        [[cell] for cell in column] for column in zip(*map(str.split, rows), strict=True)
    )
    return fit([LabelledSentences(words, tags, languages)], emissions=CountEmissions, **options)


def probabilities(model, word, language=None):
    number = model.languages.index(language) + 1 if language else 0
    batch = Batch([word], [1])
    scores = model.scores(batch, words_of(batch), np.array([number], np.uint8))[0]
    return dict(zip(model.labels, np.exp(scores / UNITS_PER_NAT), strict=False))


def likeliest(model, word, language=None):
    found = probabilities(model, word, language)
    return max(found, key=found.get)


def test_a_known_triplet_scores_by_equation_7():
    model = train(["to en ADP"] * 3 + ["to en PART"] + ["to hi PART"] * 4)
    assert probabilities(model, "to", "en") == pytest.approx({"ADP": 0.75, "PART": 0.25}, rel=0.04)
    assert probabilities(model, "to", "hi") == pytest.approx({"ADP": 0, "PART": 1})
    assert probabilities(model, "to") == pytest.approx({"ADP": 3 / 8, "PART": 5 / 8}, rel=0.04)


def test_case_counts_only_where_it_was_seen():
    model = train(["Will en PROPN", "will en AUX", "will en AUX"])
    assert [likeliest(model, word, "en") for word in ("Will", "will", "WILL")] == [
        "PROPN",
        "AUX",
        "AUX",
    ]


def test_suffixes_are_learnt_from_rare_words_only():
    rows = ["jaega hi VERB", "khaega hi VERB", "ghar hi NOUN", "pani hi NOUN"]
    assert likeliest(train(rows + ["omega hi NOUN"] * 9), "soega", "hi") == "VERB"


def test_the_language_and_the_hash_sign_end_the_pseudo_word():
    model = train(
        [
            "aaa hi VERB",
            "bbb en NOUN",
            "#ccc en HB",
            "#cc en HB",
            "d#d en HE",
            "dd#d en HE",
            "eee en NOUN",
        ]
    )
    unseen = [("zzz", "hi"), ("zzz", "en"), ("#zzz", "en"), ("z#z", "en")]
    assert [likeliest(model, *pair) for pair in unseen] == ["VERB", "NOUN", "HB", "HE"]


def test_the_dictionary_classes_unseen_words_of_its_own_language():
    rows = [f"{word} {language} N" for word in ("xx", "yy", "zz") for language in ("hi", "en")]
    rows += ["hum hi PR", "tum hi PR", "hum en N"]
    dictionary = [Entry(word, ("PNON",), "hi") for word in ("hum", "tum", "main")]
    assert likeliest(train(rows), "main", "hi") == "N"
    model = train(rows, dictionary=dictionary)
    assert [likeliest(model, "main", language) for language in ("hi", "en")] == ["PR", "N"]


def test_the_shipped_dictionaries_have_the_papers_classes():
    classes = {(word, language): tags for word, tags, language in paper_dictionaries()}
    assert set(classes.values()) == {("PNON",), ("VERB",), ("CONJ",)}
    for key in [("mujhe", "hi"), ("ami", "bn"), ("nenu", "te"), ("naan", "ta")]:
        assert classes[key] == ("PNON",)
