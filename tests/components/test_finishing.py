import json
import math

import pytest
import spacy
from spacy.matcher import Matcher
from spacy.tokens import Doc

from spacy_cmpos import CmposError, load, tag_texts


def norms(nlp, words, lang, pos):
    doc = Doc(nlp.vocab, words, pos=[pos] * len(words))
    for token in doc:
        token._.lang = lang
    return [token.norm_ for token in nlp.get_pipe("cm_normalizer")(doc)]


@pytest.mark.parametrize(
    ("words", "lang", "pos", "norm"),
    [
        ("bekaaaar bekar BEKAAR बेकार", "hi", "ADJ", "bekaar"),
        ("valo vlo Bhalooo ভালো", "bn", "ADJ", "bhalo"),
        ("padam படம்", "ta", "NOUN", "padam"),
        ("good goooood GUD", "en", "ADJ", "good"),
        ("super superrrr", "en", "ADJ", "super"),
        ("me", "en", "PRON", "me"),
        ("me mein में", "hi", "ADP", "mein"),
        ("kam कम", "hi", "ADJ", "kam"),
        ("kam kaam काम", "hi", "NOUN", "kaam"),
        ("Zorbuuuu zorbu", "hi", "NOUN", "zorbu"),
        ("ಜೊರ್ಬು", "kn", "NOUN", "jorbu"),
        ("1000RS", "univ", "NUM", "1000rs"),
        ("Привет", "und", "X", "привет"),
    ],
)
def test_spellings_share_a_normal_form(nlp, words, lang, pos, norm):
    assert set(norms(nlp, words.split(), lang, pos)) == {norm}


def test_the_matcher_finds_every_spelling(nlp):
    matcher = Matcher(nlp.vocab)
    matcher.add("BAD", [[{"NORM": "bekaar"}]])
    assert len(matcher(nlp("phone bekaaaar hai, battery bhi bekar, कैमरा बेकार है"))) == 3


@pytest.mark.parametrize(
    "sentences",
    [
        ["kya baat!! 😂 ", "sach me?? ", "haan... ", "chalo"],
        ["अच्छा है। ", "ठीक नहीं | ", "बस"],
        ["pehli line\n", "doosri<br>", "teesri.\n\n"],
        ["Dr. Rao ne Rs. 500 diye, M. Singh ko (kal.) ", "Bas"],
        ['usne kaha "ruko." ', '"Kyun?" ', "bas!!! 👍"],
        ["... aur phir"],
    ],
)
def test_sentences(nlp, sentences):
    assert [sentence.text_with_ws for sentence in nlp("".join(sentences)).sents] == sentences


def test_boundaries_that_are_set_stay(nlp):
    doc = nlp(Doc(nlp.vocab, ["a", "!", "b", "c", "!", "d"], sent_starts=[1, 0, -1, 1, 0, 0]))
    assert [sentence.start for sentence in doc.sents] == [0, 3, 5]


def test_noun_chunks_come_from_the_tags_unless_there_is_a_parse(nlp):
    words = ["ye", "bahut", "naya", "phone", "case", "hai", "Ravi", "battery"]
    pos = ["DET", "ADV", "ADJ", "NOUN", "NOUN", "AUX", "PROPN", "NOUN"]
    doc = Doc(nlp.vocab, words, pos=pos, sent_starts=[True, *[False] * 6, True])
    assert [c.text for c in doc.noun_chunks] == ["ye bahut naya phone case", "Ravi", "battery"]
    assert [chunk.text for chunk in doc[6:].noun_chunks] == ["Ravi", "battery"]
    english = spacy.blank("en")
    english.add_pipe("cm_hmm_tagger")
    assert [chunk.text for chunk in english("I like the new phone").noun_chunks] == [
        "the new phone"
    ]
    parsed = Doc(
        english.vocab, ["I", "ran"], pos=["PRON", "VERB"], heads=[1, 1], deps=["nsubj", "ROOT"]
    )
    assert [chunk.text for chunk in parsed.noun_chunks] == ["I"]


@pytest.mark.parametrize(
    ("labels", "main"),
    [
        ("en en en hi", "hi"),
        ("hi ta ta", "ta"),
        ("en und und ne", "und"),
        ("en ne", "en"),
        ("univ", None),
    ],
)
def test_the_main_language(nlp, labels, main):
    doc = nlp.make_doc(labels)
    for token in doc:
        token._.lang = token.text
    assert doc._.main_lang == main


def test_tag_texts_counts_missing_values_as_posts():
    table = tag_texts(["mast phone", None, math.nan, "", 42], confidence=True)
    assert list(table) == [
        "post",
        "text",
        "start",
        "end",
        "lang",
        "tag",
        "pos",
        "norm",
        "confidence",
    ]
    assert (table["post"], table["text"]) == ([0, 0, 4], ["mast", "phone", "42"])
    assert tag_texts([]) == {name: [] for name in list(table)[:-1]}
    with pytest.raises(CmposError, match="many texts"):
        tag_texts("mast phone")


def test_every_interface_gives_the_same_tokens_and_labels(cmpos, write, root):
    lines = (p.read_text("utf-8").splitlines()[:150] for p in sorted(root.glob("assets/corpus/*")))
    texts = [
        " ".join(item.rsplit("/", 2)[0] for item in line.split()) for part in lines for line in part
    ]
    texts += ["", " noise  ka\nwatch!! 你好 it&#39;s <br /> \u200b ok\ud83d"]
    lexicon = write("brands.tsv", "noise\tPROPN\n")
    docs = list(load(languages=["hi", "ta"], lexicon=lexicon).pipe(texts))
    expected = [
        (number, t.text, t.idx, t.idx + len(t), t._.lang, t.tag_, t.pos_, t.norm_)
        for number, doc in enumerate(docs)
        for t in doc
        if not t.is_space
    ]
    table = tag_texts(texts, languages=["hi", "ta"], lexicon=lexicon)
    assert list(zip(*table.values(), strict=True)) == expected
    source = write("a.jsonl", "\n".join(json.dumps({"text": text}) for text in texts))
    options = (
        "tag",
        source,
        "--languages",
        "hi,ta",
        "--lexicon",
        lexicon,
        "--output-format",
        "jsonl",
    )
    records, rows = (
        map(json.loads, cmpos(*options, *more).split("\n")[:-1]) for more in ([], ["--per-token"])
    )
    assert [tuple(row.values())[:-1] for row in rows] == expected
    records = list(records)
    assert [
        (n, *token.values()) for n, r in enumerate(records) for token in r["tokens"]
    ] == expected
    assert [record["main_lang"] for record in records] == [doc._.main_lang for doc in docs]


def test_a_tokens_row_has_its_records_other_fields(cmpos, write):
    rows = cmpos(
        "tag", write("a.csv", "lang,body\nxx,mujhe\n"), "--text-column", "body", "--per-token"
    )
    assert rows.lstrip("\ufeff").split() == [
        "post_lang,post,text,start,end,lang,tag,pos,norm,main_lang",
        "xx,0,mujhe,0,5,hi,PRON,PRON,mujhe,hi",
    ]
