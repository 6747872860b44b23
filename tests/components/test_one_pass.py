import pickle

import pytest
from spacy.language import Language
from spacy.tokens import Token

import spacy_cmpos


def contents(doc):
    return [(t.text, t._.lang, t.tag_, t.pos_, t.norm_, t.is_sent_start) for t in doc]


@pytest.fixture
def texts(hindi):
    posts = [" ".join(post.tokens) for post in hindi[:400]]
    return ["", " \n", "Kya hua?? Kuch\n\nnahiii 😂 #ok", "你好 yaar", *posts]


def with_confidence(nlp):
    nlp.replace_pipe("cm_hmm_tagger", "cm_hmm_tagger", config={"confidence": True})


def with_sentences_first(nlp):
    nlp.remove_pipe("cm_sentencizer")
    nlp.add_pipe("cm_sentencizer", first=True)


def with_a_second_tagger(nlp):
    nlp.add_pipe("cm_rule_tagger", after="cm_hmm_tagger", config={"overwrite": False})


def with_another_extension(nlp):
    nlp.replace_pipe("cm_hmm_tagger", "cm_hmm_tagger", config={"lang_attr": "unset_lang"})


@pytest.mark.parametrize(
    "change",
    [
        lambda nlp: None,
        lambda nlp: nlp.disable_pipe("cm_lang_tagger"),
        lambda nlp: nlp.add_pipe("sentencizer", first=True),
        lambda nlp: nlp.tokenizer.add_special_case("hua", [{"ORTH": "hua", "NORM": "huaa"}]),
        with_confidence,
        with_sentences_first,
        with_a_second_tagger,
        with_another_extension,
    ],
)
def test_one_pass_gives_the_docs_of_spacys_own_loop(texts, change):
    nlp = spacy_cmpos.load()
    change(nlp)
    expected = [(contents(doc), doc.user_data) for doc in Language.pipe(nlp, texts)]
    assert [(contents(doc), doc.user_data) for doc in nlp.pipe(texts)] == expected
    assert [(contents(doc), doc.user_data) for doc in map(nlp, texts[:30])] == expected[:30]


def test_docs_tuples_and_a_default_language_go_spacys_way(nlp):
    doc = nlp.make_doc("main")
    doc[0]._.lang = "ta"
    assert [doc[0]._.lang for doc in nlp.pipe(["the", doc])] == ["en", "ta"]
    assert [number for _, number in nlp.pipe([("kya", 7)], as_tuples=True)] == [7]
    Token.set_extension("lang", default="te", force=True)
    try:
        assert nlp("the")[0]._.lang == "te"
    finally:
        Token.set_extension("lang", default=None, force=True)
    assert contents(pickle.loads(pickle.dumps(nlp))("kya hai")) == contents(nlp("kya hai"))
