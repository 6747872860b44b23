import pickle

import pytest
import spacy
from spacy.tokens import Doc, Token

from spacy_cmpos import CmposError, load
from spacy_cmpos.components.pipelines import assemble

TEXTS = ["yeh phone bahut accha hai", "", "kal   milte\nhain bro 😂", " "]


def labels(doc):
    return [(token._.lang, token.tag_, token.pos_) for token in doc]


def pos_component(nlp):
    return next(pipe for name, pipe in nlp.pipeline[::-1] if name.endswith("_tagger"))


@pytest.fixture(params=["trained", "rules"])
def pipeline(request, taggers):
    return assemble(*taggers) if request.param == "trained" else load("rules")


def test_pipe_call_and_tag_agree(pipeline):
    docs = list(pipeline.pipe(TEXTS, batch_size=3))
    assert list(map(labels, docs)) == [labels(pipeline(text)) for text in TEXTS]
    words, langs, tags = (
        [[f(t) for t in d] for d in docs] for f in (str, lambda t: t._.lang, lambda t: t.tag_)
    )
    assert pos_component(pipeline).tag(words, langs) == tags


def test_whitespace_is_tagged_apart(pipeline):
    spaced = pipeline("  yeh  phone\n\nbahut accha\thai ")
    assert {(t.tag_, t.pos_) for t in spaced if t.is_space} == {("_SP", "SPACE")}
    assert labels(t for t in spaced if not t.is_space) == labels(pipeline(TEXTS[0]))


def test_it_survives_disk_bytes_and_pickle(pipeline, tmp_path):
    pipeline.to_disk(tmp_path)
    blank = spacy.util.load_model_from_config(pipeline.config)
    copies = (
        spacy.load(tmp_path),
        blank.from_bytes(pipeline.to_bytes()),
        pickle.loads(pickle.dumps(pipeline)),
    )
    for copy in copies:
        assert pos_component(copy).to_bytes() == pos_component(pipeline).to_bytes()
        assert labels(copy(TEXTS[2])) == labels(pipeline(TEXTS[2]))


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_two_processes(python, write, method):
    script = f"""
import multiprocessing, spacy_cmpos
if __name__ == "__main__":
    multiprocessing.set_start_method({method!r})
    nlp = spacy_cmpos.load()
    for jobs in (2, 1):
        docs = nlp.pipe({TEXTS!r} * 3, n_process=jobs, batch_size=2)
        print([[(t._.lang, t.tag_, t.pos_) for t in doc] for doc in docs])
"""
    parallel, single = python(write("run.py", script)).splitlines()
    assert parallel == single
    assert "('hi', 'ADJ', 'ADJ')" in single


def test_other_annotations_are_left_alone(nlp):
    given = {"lemmas": ["a", "b"], "heads": [1, 1], "deps": ["x", "ROOT"], "ents": ["B-P", "O"]}
    doc = nlp(Doc(nlp.vocab, ["Ravi", "bola"], tags=["OLD", "OLD"], **given))
    assert [(t.tag_, t.lemma_, t.head.i, t.dep_, t.ent_type_) for t in doc] == [
        ("PROPN", "a", 1, "x", "P"),
        ("VERB", "b", 1, "ROOT", ""),
    ]


@pytest.mark.parametrize("factory", ["cm_hmm_tagger", "cm_rule_tagger"])
def test_without_overwrite_only_untagged_tokens_change(factory):
    nlp = spacy.blank("xx")
    nlp.add_pipe(factory, config={"overwrite": False})
    doc = nlp(Doc(nlp.vocab, ["the", "phone"], tags=["MINE", ""], pos=["X", ""]))
    assert [(t.tag_, t.pos_) for t in doc] == [("MINE", "X"), ("NOUN", "NOUN")]


def test_sentences_are_tagged_apart(taggers, hindi):
    nlp = assemble(taggers[0])
    sentences = [post.tokens for post in hindi[:200]]
    starts = [i == 0 for words in sentences for i in range(len(words))]
    doc = nlp(Doc(nlp.vocab, [word for words in sentences for word in words], sent_starts=starts))
    assert [[t.tag_ for t in sentence] for sentence in doc.sents] == taggers[0].tag(sentences)


def test_languages_come_from_the_named_extension_and_its_getter(taggers):
    Token.set_extension("tongue", getter=lambda token: ["hi", "en"][token.doc.text[-1] == " "])
    nlp = spacy.blank("xx")
    nlp.add_pipe("cm_hmm_tagger", config={"lang_attr": "tongue"}).use(taggers[0])
    try:
        assert [nlp(text)[0].tag_ for text in ("the", "the ")] == ["AUX", "DET"]
    finally:
        Token.remove_extension("tongue")


def test_confidence_is_set_only_on_request(nlp):
    sure = spacy.blank("xx")
    sure.add_pipe("cm_hmm_tagger", config={"confidence": True})
    known, odd = (token._.tag_confidence for token in sure("mujhe xqzv"))
    assert 0 < odd < 0.9 < known <= 1
    assert nlp("nahi")[0]._.tag_confidence is None


def test_labels_outlive_a_memory_zone(nlp):
    with nlp.memory_zone():
        assert nlp("#tag")[0].tag_ == "HASHTAG"
    assert nlp("#tag")[0].tag_ == "HASHTAG"


def test_a_lexicon_is_saved_with_the_pipeline(write, tmp_path):
    nlp, lexicon = spacy.blank("xx"), write("brands.tsv", "word\ttag\nboat|noise\tPROPN\n")
    nlp.add_pipe("cm_hmm_tagger", config={"lexicon": str(lexicon)})
    nlp.to_disk(tmp_path / "model")
    lexicon.unlink()
    assert spacy.load(tmp_path / "model")("my noise watch")[1].tag_ == "PROPN"


def test_languages_already_set_are_kept(nlp):
    doc = nlp.make_doc("ami office jabo")
    doc[1]._.lang = "Mine"
    assert [token._.lang for token in nlp(doc)] == ["bn", "Mine", "bn"]
    nlp.get_pipe("cm_lang_tagger").overwrite = True
    assert nlp(doc)[1]._.lang == "en"
    assert doc._.cmi == pytest.approx(100 / 3)
    assert nlp.make_doc("ami")._.cmi is None


def test_an_untrained_counts_tagger_says_so():
    nlp = spacy.blank("xx")
    nlp.add_pipe("cm_hmm_tagger", config={"emissions": "counts"})
    with pytest.raises(CmposError, match="untrained"):
        nlp("kya hai")


def test_the_plugin_costs_other_pipelines_no_heavy_import(python):
    code = "import spacy, sys; nlp = spacy.blank('en');"
    code += "print(nlp.has_factory('cm_hmm_tagger'), 'numba' in sys.modules)"
    assert python("-c", code) == "True False\n"


def test_a_lexicon_entry_may_be_several_tokens(write):
    lexicon = write("names.tsv", "h&m|Vikram Vedha\tX\nvikram\tSYM\n".encode("utf-16"))
    doc = load(lexicon=lexicon)("H&M me vikram  vedha dekho vikram")
    assert " ".join(t.text for t in doc if t.tag_ == "X") == "H & M vikram vedha"
    assert doc[-1].tag_ == "SYM"


@pytest.mark.parametrize(
    ("row", "message"),
    [("jio\tNOUN\thindi", "hindi is not one of .* hi "), ("\u200b\tNOUN", "nothing visible")],
)
def test_a_lexicon_row_that_can_never_apply_is_an_error(write, row, message):
    with pytest.raises(CmposError, match=f"names.tsv:2: .*{message}"):
        load(lexicon=write("names.tsv", f"boat\tPROPN\n{row}\n"))
