from dataclasses import replace

import pytest

from spacy_cmpos import CmposError
from spacy_cmpos.corpus.post import Post
from spacy_cmpos.corpus.sources import Source
from spacy_cmpos.errors import CmposWarning
from spacy_cmpos.hmm import transitions
from spacy_cmpos.hmm.emissions.features import FeatureEmissions
from spacy_cmpos.runtime.pipeline import Pipeline
from spacy_cmpos.support.batching import flatten
from spacy_cmpos.taggers.training import (
    Recipe,
    train_language_tagger,
    train_pos_tagger,
    train_taggers,
)


def posts(*lines, times=10):
    rows = [zip(*(item.split("/") for item in line.split()), strict=True) for line in lines]
    return [Post(list(words), None, list(tags)) for words, tags in rows] * times


def test_the_seed_decides_the_model(hindi):
    def model(seed):
        return train_pos_tagger([Source(hindi[:100])], Recipe(seed=seed)).to_bytes()

    assert model(1) == model(1) != model(2)


@pytest.mark.parametrize("emissions", ["counts", "features"])
def test_an_auxiliary_source_adds_words_but_not_conventions(emissions):
    main = Source(posts("ami/PRON jabo/VERB", "tumi/PRON bhalo/ADJ", "boi/NOUN", "Ram/PROPN"))
    noisy = posts("ami/PROPN jabo/VERB", "kharap/ADJ", "gari/NOUN", "ja/ODD", times=50)
    tagger = train_pos_tagger([main, Source(noisy, auxiliary=True)], Recipe(emissions))
    assert tagger.tag([["ami", "jabo"], ["tumi", "kharap"]]) == [["PRON", "VERB"], ["PRON", "ADJ"]]
    assert "ODD" not in tagger.labels


@pytest.mark.parametrize("emissions", ["counts", "features"])
@pytest.mark.parametrize(("weight", "tag"), [(0.2, "NOUN"), (5, "VERB")])
def test_the_heavier_source_wins(emissions, weight, tag):
    sources = [Source(posts("khel/NOUN")), Source(posts("khel/VERB"), weight)]
    assert train_pos_tagger(sources, Recipe(emissions)).tag([["khel"]]) == [[tag]]


def test_wordnet_classes_reach_unseen_words(hindi):
    words = [["very", word] for word in ("arduous", "opaque", "frugal", "naive")]
    with_wordnet = train_pos_tagger([Source(hindi)], Recipe(wordnet=True))
    assert [tags[1] for tags in with_wordnet.tag(words)] == ["ADJ"] * 4


def test_split_contractions_teach_the_joined_form():
    tagger = train_pos_tagger([Source(posts("I/PRON wo/AUX n't/PART go/VERB"))], Recipe())
    assert tagger.tag([["I", "won’t", "go"]]) == [["PRON", "AUX", "VERB"]]


def test_adapting_learns_new_tags_and_leaves_the_base_alone(hindi):
    base = train_pos_tagger([Source(hindi)], Recipe())
    before = base.to_bytes()
    with pytest.warns(CmposWarning, match="leave pos_ empty: BRAND"):
        adapted = train_pos_tagger([Source(posts("Zoop/BRAND ka/ADP plan/NOUN"))], Recipe(), base)
    sentences = [["Zoop", "ka", "plan"], ["mujhe", "nahi", "chahiye"]]
    assert adapted.tag(sentences) == [["BRAND", "ADP", "NOUN"], base.tag(sentences)[1]]
    assert base.to_bytes() == before
    with pytest.raises(CmposError, match="not the base model's"):
        train_pos_tagger([Source(posts("ghar/N_NN"))], Recipe(), base)


def test_too_many_tags_are_refused():
    with pytest.raises(CmposError, match="1,001 tags, over the limit"):
        train_pos_tagger([Source(posts(*(f"w/T{n}" for n in range(1001)), times=1))], Recipe())


def test_too_many_pairs_of_tags_are_refused_before_learning(monkeypatch):
    monkeypatch.setattr(transitions, "MAX_CELLS", 20)
    monkeypatch.setattr(FeatureEmissions, "fit", None)
    with pytest.raises(CmposError, match="5 different pairs, over the limit of 4"):
        train_pos_tagger([Source(posts("a/NOUN b/VERB c/ADJ d/ADV"))], Recipe())


def test_a_script_settles_nothing_where_the_corpus_shares_it():
    corpus = [Post(["आहे"], ["mr"]), Post(["है"], ["hi"])] * 10
    assert train_language_tagger([Source(corpus)], Recipe()).tag([["आहे"], ["है"]]) == [
        ["mr"],
        ["hi"],
    ]


def labelled(*lines, times=10):
    """Posts from `word/lang`, in which _ is no language."""
    return [
        Post(post.tokens, [None if label == "_" else label for label in post.tags])
        for post in posts(*lines, times=times)
    ]


def test_adapting_adds_to_the_bases_scripts_and_rivals():
    base = train_language_tagger([Source(labelled("आहे/mr", "है/hi", "kya/hi"))], Recipe())
    adapted = train_language_tagger([Source(labelled("है/hi", "mu/or jibi/or"))], Recipe(), base)
    assert adapted.tag([["आहे"], ["है"]]) == [["mr"], ["hi"]]
    assert set(adapted.rivals) == {"hi", "mr", "or"}


def test_languages_that_share_their_posts_are_no_rivals():
    corpus = labelled("ik/fy bin/fy thuis/nl", "ik/nl ben/nl thus/fy")
    assert train_language_tagger([Source(corpus)], Recipe()).rivals == {}


def test_unlabelled_marks_and_unlearnt_scripts_get_no_language():
    tagger = train_language_tagger([Source(labelled("kya/hi ?/_ 5/_", "да/ru ok/en"))], Recipe())
    assert tagger.tag([["kya", "!", "12", "क्या", "ನಾನು", "你好"], ["да"]]) == [
        ["hi", "univ", "univ", "hi", "und", "und"],
        ["ru"],
    ]


def test_a_post_keeps_to_one_rival():
    corpus = labelled("ami/bn ki/bn", "nenu/te ki/te", "nenu/te ki/te ki/te", "a/en b/en c/en")
    far = ["a", "b", "c", "ki"]
    tagger = train_language_tagger([Source(corpus)], Recipe())
    assert [tags[-1] for tags in tagger.tag([["ami", *far], ["nenu", *far]])] == ["bn", "te"]


def accuracy(tagger, gold):
    pairs = zip(
        flatten(tagger.tag(p.tokens for p in gold)), flatten(p.tags for p in gold), strict=True
    )
    return sum(found == tag for found, tag in pairs) / sum(len(post.tokens) for post in gold)


def test_a_few_posts_do_not_undo_what_the_base_saw_often(hindi):
    base = train_pos_tagger([Source(hindi)], Recipe())
    adapted = train_pos_tagger([Source(posts("zoop/PROPN hai/NOUN"))], Recipe(), base)
    assert adapted.tag([["zoop", "hai"]]) == [["PROPN", "AUX"]]


def test_adapting_to_other_conventions_matches_starting_afresh(hindi, held_out):
    swap = {"AUX": "ADP", "ADP": "AUX", "PRON": "PART", "PART": "PRON"}
    corpus, gold = (
        [replace(post, tags=[swap.get(tag, tag) for tag in post.tags]) for post in part]
        for part in (hindi[:150], held_out)
    )
    base = train_pos_tagger([Source(hindi[150:])], Recipe())
    adapted, afresh = (
        train_pos_tagger([Source(corpus)], Recipe(), start) for start in (base, None)
    )
    assert accuracy(adapted, gold) >= accuracy(afresh, gold) - 0.005 > accuracy(base, gold)


def test_a_corpus_that_the_base_calls_foreign_keeps_its_own_tags():
    base = train_taggers([Source(posts("ghar/NOUN chalo/VERB rt/X"))], Recipe())[0]
    languages = train_language_tagger([Source(labelled("ghar/hi", "hola/und casa/und"))], Recipe())
    assert base.tag([["ghar", "casa"]], [["hi", "und"]]) == [["NOUN", "X"]]
    adapted = train_pos_tagger([Source(posts("casa/NOUN"))], Recipe(), base, languages)
    assert Pipeline(languages, adapted).run([Post(["casa"])], [])["tag"].tolist() == ["NOUN"]
