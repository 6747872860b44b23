from concurrent.futures import ThreadPoolExecutor
from unicodedata import normalize

import pytest

from spacy_cmpos import CmposError
from spacy_cmpos.corpus.post import Post
from spacy_cmpos.hmm import type_cache
from spacy_cmpos.resources.lexicon import Entry
from spacy_cmpos.runtime.pipeline import Pipeline
from spacy_cmpos.support.batching import flatten
from spacy_cmpos.taggers.pos import PosTagger

SENTENCE = ["yeh", "phone", "bahut", "accha", "hai"]
TAGS = ["DET", "NOUN", "ADV", "ADJ", "AUX"]


def accuracy(tagger, posts, relabel):
    found = tagger.tag([post.tokens for post in posts], [relabel(post.langs) for post in posts])
    pairs = list(zip(flatten(found), flatten(post.tags for post in posts), strict=True))
    return sum(a == b for a, b in pairs) / len(pairs)


@pytest.mark.parametrize(
    "relabel",
    [
        lambda langs: langs,
        lambda langs: None,
        lambda langs: [label if i % 2 else None for i, label in enumerate(langs)],
        lambda langs: ["klingon"] * len(langs),
    ],
    ids=["gold", "absent", "partial", "unseen"],
)
def test_it_tags_well_whatever_the_languages(taggers, held_out, relabel):
    assert accuracy(taggers[0], held_out, relabel) > 0.85


def test_language_labels_are_used_and_case_folded(taggers):
    tag = taggers[0].tag
    assert tag([["the"], ["the"]], [["en"], ["hi"]]) == [["DET"], ["AUX"]]
    assert tag([["the"], ["the"]], [["E"], ["HI"]]) == [["DET"], ["AUX"]]


def test_blank_tokens_and_invisible_marks_change_nothing(taggers):
    noisy = ["\n", "\u200eyeh", "pho\0ne", "", "bahut\u202c", " ", "accha", "hai"]
    assert taggers[0].tag([SENTENCE, [], noisy]) == [
        TAGS,
        [],
        ["_SP", "DET", "NOUN", "_SP", "ADV", "_SP", "ADJ", "AUX"],
    ]


def test_odd_tokens_get_a_tag(taggers):
    odd = ["\ud83d", "x" * 100_000, "\U0010ffff", "\u093c", "्", "ﷺ" * 50]
    assert set(taggers[0].tag([odd])[0]) <= set(taggers[0].labels)


@pytest.mark.parametrize(
    ("sentences", "langs"),
    [
        (["kya", "hai"], None),
        ([["kya"]], [["hi", "hi"]]),
        ([["kya"]], []),
        ([["kya", "hai"]], ["hi"]),
        ([["kya"]], [["hi"], ["hi"]]),
    ],
)
def test_misshapen_input_is_refused(taggers, sentences, langs):
    with pytest.raises(CmposError):
        taggers[0].tag(sentences, langs)


def test_batches_threads_and_a_full_cache_do_not_change_tags(taggers, hindi, monkeypatch):
    sentences = [post.tokens for post in hindi]
    one_by_one = [taggers[0].tag([sentence])[0] for sentence in sentences]
    monkeypatch.setattr(type_cache, "MAX_TYPES", 200)
    cramped = PosTagger.from_state(taggers[0].to_state())
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(cramped.tag, [sentences] * 8)) == [one_by_one] * 8


def test_a_lexicon_fixes_its_words_by_language(taggers):
    tagger = taggers[0].with_lexicon(
        [Entry("Accha", ("PROPN",), "en"), Entry("PHONE", ("SYM",), None)]
    )
    found = tagger.tag([["accha", "phone"]] * 3, [["en", "en"], ["hi", "hi"], None])
    assert [tags[1] for tags in found] == ["SYM"] * 3
    assert [tags[0] == "PROPN" for tags in found] == [True, False, True]


def test_neighbours_are_tagged_given_the_lexicon(taggers, hindi):
    def determiners(tag):
        tagger = taggers[0].with_lexicon([Entry("zzz", (tag,), None)])
        found = tagger.tag([[*post.tokens[:3], "zzz"] for post in hindi])
        return sum(tags[-2] == "DET" for tags in found)

    assert determiners("NOUN") > determiners("AUX")


@pytest.mark.parametrize("delimiter", ["\t", " ", ",", ";"])
def test_a_lexicon_with_a_foreign_tag_is_refused(taggers, write, delimiter):
    lexicon = write("brands.csv", '"boat" "PROPN" en\n\njio BRAND\n'.replace(" ", delimiter))
    with pytest.raises(CmposError, match=r"brands\.csv:3: BRAND is not one of"):
        taggers[0].with_lexicon_file(lexicon)


def test_wrong_tags_have_less_confidence(taggers, held_out):
    batch = Pipeline(taggers[0]).run([Post(post.tokens) for post in held_out], ["confidence"])
    confidence = batch["confidence"].toarray()
    right = batch["tag"].toarray() == flatten(post.tags for post in held_out)
    assert confidence[right].mean() > confidence[~right].mean() + 0.2
    assert confidence.mean() == pytest.approx(right.mean(), abs=0.08)


def test_the_temperature_flattens_confidence(taggers, held_out, monkeypatch):
    def mean_confidence():
        batch = Pipeline(taggers[0]).run(held_out, ["confidence"])
        return batch["confidence"].toarray().mean()

    tempered = mean_confidence()
    monkeypatch.setattr(type(taggers[0].model.emissions), "temperature", 1.0)
    assert tempered < mean_confidence() - 0.002


def test_canonically_equivalent_text_gets_the_same_scores(taggers):
    words = ["సరైన", "ಕೈಗೊಂಡ", "கொடு", "കൊടു", "য়া", "\u095bरा", "ਖ਼ਾਸ", "việt", "it&#39;s", "ⓨⓔⓗ"]
    forms = [[normalize(form, word) for word in words] for form in ("NFC", "NFD")]
    forms += [words, [*words[:-2], "it's", "yeh"]]
    scores = [
        Pipeline(taggers[0]).run([Post(form)], ["confidence"])["confidence"].tolist()
        for form in forms
    ]
    assert scores == [scores[0]] * 4
