import json
import pickle

import pytest
import spacy
from spacy.attrs import NORM, ORTH

from spacy_cmpos import CmposError, load, tag_texts

CONFIGS = {"default": [], "paper": ["--paper"], "languages": ["--languages-only"]}


@pytest.fixture
def paths(root, hindi_file):
    return "--paths.train", hindi_file, "--paths.dev", root / "assets/heldout/written/hi-roman.txt"


@pytest.mark.parametrize(("name", "options"), CONFIGS.items())
def test_the_shipped_configs_are_the_commands_and_spacy_accepts_them(
    cmpos, python, root, paths, name, options
):
    config = root / "configs" / f"{name}.cfg"
    assert cmpos("config", *options) == config.read_text("utf-8")
    assert "Config is valid" in python("-m", "spacy", "debug", "config", config, *paths)
    if name == "paper":
        assert "checks passed" in python("-m", "spacy", "debug", "data", config, *paths)


def test_a_corpus_of_languages_through_spacy_train_and_evaluate(
    cmpos, python, root, write, tmp_path
):
    corpus = write("lid.txt", "kya\tHI\nscene\tEN\nhai\tHI\n\n" * 5)
    paths = "--paths.train", corpus, "--paths.dev", corpus
    python("-m", "spacy", "train", root / "configs/languages.cfg", "-o", "out", *paths)
    cmpos("convert", corpus, "gold.spacy")
    python(
        "-m", "spacy", "evaluate", "out/model-best", "gold.spacy", "--per-component", "-o", "s.json"
    )
    scores = json.loads((tmp_path / "s.json").read_text())["cm_lang_tagger"]
    assert (scores["lang_acc"], scores["lang_per_type"]["en"]) == (1, {"p": 1, "r": 1, "f": 1})


def test_a_sourced_component_is_frozen_or_an_error(cmpos, python, write, tmp_path):
    cmpos("train", write("old.txt", "ghar/hi/NOUN chalo/hi/VERB\n"), "-o", "base")
    corpus, config = (
        write("new.txt", "ghar/hi/VERB chalo/hi/NOUN\n"),
        spacy.util.load_config_from_str(cmpos("config")),
    )
    config["components"]["cm_hmm_tagger"] = {"source": "base"}
    config["initialize"]["components"] = {}
    config.to_disk(tmp_path / "mine.cfg")
    command = (
        "-m",
        "spacy",
        "train",
        "mine.cfg",
        "-o",
        "out",
        "--paths.train",
        corpus,
        "--paths.dev",
        corpus,
    )
    with pytest.raises(AssertionError, match=r"\[initialize.components.cm_hmm_tagger\]\s+base = "):
        python(*command)
    python(*command, "--training.frozen_components", '["cm_hmm_tagger"]')
    assert spacy.load(tmp_path / "out/model-best")("ghar")[0].tag_ == "NOUN"


def test_overrides_apply_on_loading(write, tmp_path):
    def tags(folder, name, text, **settings):
        nlp = spacy.load(tmp_path / folder, config={"components": {name: settings}})
        return [token.tag_ for token in nlp(text)]

    nlp = spacy.blank("xx")
    nlp.add_pipe("cm_hmm_tagger", config={"lexicon": str(write("old.tsv", "the\tSYM\n"))})
    nlp.to_disk(tmp_path / "hmm")
    new = str(write("new.tsv", "phone\tX\n"))
    assert tags("hmm", "cm_hmm_tagger", "the phone") == ["SYM", "NOUN"]
    assert tags("hmm", "cm_hmm_tagger", "the phone", lexicon=new) == ["DET", "X"]
    load("rules").to_disk(tmp_path / "rules")
    suffixes = str(write("suffixes.tsv", "qq\tADVERB\n"))
    assert tags("rules", "cm_rule_tagger", "zorbqq") == ["NOUN"]
    assert tags("rules", "cm_rule_tagger", "zorbqq", plain=True) == ["OTHER"]
    assert tags("rules", "cm_rule_tagger", "zorbqq", suffixes=suffixes) == ["ADVERB"]


def test_special_cases_are_saved_and_reach_every_interface(nlp, tmp_path):
    nlp.tokenizer.add_special_case("h&m", [{"ORTH": "h&m"}])
    nlp.tokenizer.add_special_case("c++", [{ORTH: "c++"}])
    nlp.tokenizer.add_special_case("gimme", [{ORTH: "gim", NORM: "give"}, {ORTH: "me"}])
    nlp.to_disk(tmp_path)
    text = "(h&m), c++! gimme h&ms"
    tokens = ["(", "h&m", ")", ",", "c++", "!", "gim", "me", "h", "&", "ms"]
    for copy in (
        spacy.load(tmp_path),
        load().from_bytes(nlp.to_bytes()),
        pickle.loads(pickle.dumps(nlp)),
    ):
        assert ([token.text for token in copy(text)], copy(text)[6].norm_) == (tokens, "give")
    assert tag_texts([text], model=tmp_path)["text"] == tokens
    with pytest.raises(CmposError, match="must add up"):
        nlp.tokenizer.add_special_case("a&b", [{"ORTH": "ab"}])
