import pytest

from spacy_cmpos import CmposError
from spacy_cmpos.corpus.post import Post
from spacy_cmpos.corpus.sources import Source
from spacy_cmpos.errors import CmposWarning
from spacy_cmpos.taggers.training import Recipe, train_language_tagger, train_pos_tagger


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


def test_a_script_settles_nothing_where_the_corpus_shares_it():
    corpus = [Post(["आहे"], ["mr"]), Post(["है"], ["hi"])] * 10
    assert train_language_tagger([Source(corpus)], Recipe()).tag([["आहे"], ["है"]]) == [
        ["mr"],
        ["hi"],
    ]
