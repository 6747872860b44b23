import unicodedata

import pytest

from spacy_cmpos.hmm import traits
from spacy_cmpos.hmm.word_classes import spellings_of
from spacy_cmpos.text.languages import DEFAULT_LANGUAGE_MAP, language_of


def distinct(words, trait):
    return len(set(spellings_of(words)[1][:, trait]))


@pytest.mark.parametrize(
    ("words", "trait"),
    [
        (["nahi", "NAHI", "\u200enahi\u202c", "𝐧𝐚𝐡𝐢"], traits.PLAIN),
        (["karna", "करना"], traits.PLAIN),
        (["bhalo", "ভালো"], traits.PLAIN),
        (["don't", "don’t"], traits.PLAIN),
        (["bekar", "bekaaaar", "बेकार"], traits.SQUEEZED),
        (["nahi", "nahin", "nhi", "nahiiii", "NAHI", "नहीं"], traits.SOUND),
        (["padam", "படம்"], traits.SOUND),
        (["naanu", "ನಾನು"], traits.SQUEEZED),
        (["njan", "ഞാൻ"], traits.PLAIN),
        (["saras", "સરસ"], traits.PLAIN),
        (["vich", "ਵਿੱਚ"], traits.PLAIN),
        (["bagundi", "baagundhi", "బాగుంది"], traits.SOUND),
    ],
)
def test_variants_share_a_spelling(words, trait):
    assert distinct(words, trait) == 1


def test_other_words_do_not():
    assert distinct(["nahi", "nadi", "kya", "kal", "😂", "😡"], traits.SOUND) == 6


@pytest.mark.parametrize("word", ["கொடு", "போ", "ভালো", "café", "\u095bरूर"])
def test_composed_and_decomposed_letters_agree(word):
    assert distinct([word, unicodedata.normalize("NFD", word)], traits.PLAIN) == 1


@pytest.mark.parametrize(
    ("word", "label", "language"),
    [
        ("x", "T", "te"),
        ("x", "EN", "en"),
        ("x", "Kn", "kn"),
        ("x", "", None),
        ("Delhi", "OTHER", "ne"),
        ("!", "OTHER", "univ"),
    ],
)
def test_language_map(word, label, language):
    assert language_of(word, label, DEFAULT_LANGUAGE_MAP) == language


@pytest.mark.parametrize(
    ("labels", "index"),
    [
        (["hi", "hi", "hi", "en", "ne", "univ", "acro", "undef"], 25),
        (["E", "T", "N", "OTHER"], 50),
        (["hi"], 0),
        (["univ"], 0),
        ([None], None),
    ],
)
def test_code_mixing_index(nlp, labels, index):
    doc = nlp.make_doc("w " * len(labels))
    for token, label in zip(doc, labels, strict=True):
        token._.lang = label
    assert doc._.cmi == index
