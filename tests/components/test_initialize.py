import pytest
import spacy
from spacy.tokens import Doc
from spacy.training import Example

from spacy_cmpos import CmposError
from spacy_cmpos.components.corpus_reader import CorpusReader
from spacy_cmpos.corpus.post import ReadOptions


def examples(nlp, **gold):
    words = ["ghar", "chalo"]
    return lambda: [Example(Doc(nlp.vocab, words), Doc(nlp.vocab, words, **gold))] * 5


def test_examples_train_from_scratch_and_the_dummy_changes_nothing():
    nlp = spacy.blank("xx")
    tagger = nlp.add_pipe("cm_hmm_tagger")
    nlp.initialize()
    assert "HASHTAG" in tagger.labels
    nlp.initialize(examples(nlp, tags=["N_NN", "V_VM"]))
    nlp.initialize()
    assert tagger.labels == ("N_NN", "V_VM")
    assert [token.pos_ for token in nlp("ghar chalo")] == ["NOUN", "VERB"]
    assert nlp.evaluate(examples(nlp, tags=["N_NN", "JJ"])())["tag_acc"] == 0.5


@pytest.mark.parametrize("factory", ["cm_hmm_tagger", "cm_lang_tagger"])
def test_unlabelled_or_no_examples_are_an_error(factory):
    nlp = spacy.blank("xx")
    component = nlp.add_pipe(factory)
    for get_examples in (examples(nlp), list):
        with pytest.raises(CmposError, match="nothing to learn"):
            component.initialize(get_examples, nlp=nlp)


def test_a_streamed_corpus_cannot_pass_for_the_whole():
    nlp = spacy.blank("xx", config={"training": {"max_epochs": -1}})
    nlp.add_pipe("cm_hmm_tagger")
    with pytest.raises(CmposError, match="only 100 examples"):
        nlp.initialize(examples(nlp, tags=["NOUN", "VERB"]))


def test_a_tag_with_no_map_clears_pos():
    nlp = spacy.blank("xx")
    tagger = nlp.add_pipe("cm_hmm_tagger")
    with pytest.warns(UserWarning, match="leave pos_ empty: B"):
        tagger.initialize(examples(nlp, tags=["A", "B"]), tag_map={"A": "NOUN"})
    doc = nlp(Doc(nlp.vocab, ["ghar", "chalo"], pos=["X", "X"]))
    assert [token.pos_ for token in doc] == ["NOUN", ""]


def test_config_sources_and_the_command_make_the_same_model(cmpos, write, hindi_file, tmp_path):
    sources = [{"path": str(hindi_file), "weight": 0.5, "tag_map": "social"}]
    cmpos("train", "--sources", write("mix.json", str(sources).replace("'", '"')), "-o", "model")
    settings = {"initialize": {"components": {"cm_hmm_tagger": {"sources": sources}}}}
    nlp = spacy.blank("xx", config=settings)
    tagger = nlp.add_pipe("cm_hmm_tagger")
    nlp.initialize()
    assert tagger.to_bytes() == (tmp_path / "model" / "cm_hmm_tagger" / "model.bin").read_bytes()


@pytest.mark.parametrize(("gold_languages", "shown"), [(True, "hi"), (False, None)])
def test_the_reader_keeps_languages(write, nlp, gold_languages, shown):
    reader = CorpusReader(write("c.tsv", "kya\thi\tPRON\n"), ReadOptions(), gold_languages, "lang")
    (example,) = reader(nlp)
    assert (example.reference[0]._.lang, example.reference[0].tag_) == ("hi", "PRON")
    assert (example.predicted[0]._.lang, example.predicted[0].tag_) == (shown, "")
