import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_cmpos.components.pipelines import blank_pipeline
from spacy_cmpos.text.cutting import CutBatch
from spacy_cmpos.text.tokens import (
    cut_by_the_rules,
    split_text,
    with_markup_joined,
    without_surrogates,
)

TOKENIZER = blank_pipeline().tokenizer
PIECES = [
    *"aZ9 \n\t.,!?:;()#@'-_/\\<3=😂\u200d\ufe0f\u200e🇮कि।\x1c\u00a0",
    "http://",
    "www.",
    ".com",
]
TEXTS = st.one_of(st.text(), st.lists(st.sampled_from(PIECES)).map("".join))


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("mast hai🔥🔥#Sale_2 @shop_in", "mast hai 🔥🔥 #Sale_2 @shop_in"),
        ("acha?!to phir...chalo,bye.Ok", "acha ?! to phir ... chalo , bye . Ok"),
        ("can’t y'all amma-ku gr8 f**k", "can’t y'all amma-ku gr8 f**k"),
        ("'quoted' (aside)", "' quoted ' ( aside )"),
        ("ok:) sad:-( ;P </3 ^_^ -_- thanks_/\\_", "ok :) sad :-( ;P </3 ^_^ -_- thanks _/\\_"),
        ("note:(see) ratio 1:3 x<30", "note : ( see ) ratio 1:3 x < 30"),
        ("(https://example.org/a_(b)?c=1).", "( https://example.org/a_(b)?c=1 ) ."),
        ("www.example.com👍 a.b+c@example.co.in,", "www.example.com 👍 a.b+c@example.co.in ,"),
        ("Rs.2,50,000 10:45pm 12/03/24 5%", "Rs . 2,50,000 10:45pm 12/03/24 5 %"),
        ("U.S.A. me 5 p.m. ko", "U.S.A. me 5 p.m. ko"),
        ("top2️⃣ 👩🏾‍🔬ok🇮🇳", "top 2️⃣ 👩🏾‍🔬 ok 🇮🇳"),
        ("క్\u200cలో బాగుంది।super", "క్\u200cలో బాగుంది । super"),
        ("\u202a#\u200eTag\u202c done", "\u202a#\u200eTag\u202c done"),
    ],
)
def test_tokens(text, tokens):
    assert split_text(text)[0] == tokens.split(" ")


def test_public_cases(public_data):
    cases = public_data.parent / "inputs" / "tokenizer-cases.jsonl"
    if not cases.exists():
        pytest.skip("needs tokenizer-cases.jsonl beside the public corpora")
    for case in map(json.loads, cases.read_text("utf-8").splitlines()):
        assert [t.text for t in TOKENIZER(case["text"]) if not t.is_space] == case["tokens"]


@given(TEXTS)
def test_nothing_is_lost(text):
    doc = TOKENIZER(text)
    assert doc.text == text
    words, starts = split_text(text)
    assert [(t.text, t.idx) for t in doc if not t.is_space] == list(zip(words, starts, strict=True))
    assert all(word.split() == [word] for word in words)


def test_half_an_emoji_costs_one_character():
    assert TOKENIZER("bahut\ud83d accha").text == "bahut\ufffd accha"


@pytest.mark.parametrize("unit", ["!", ")", "😂", "🇮🇳", "a"])
def test_a_long_run_is_one_token(unit):
    assert split_text(unit * 100_000)[0] == [unit * 100_000]


@pytest.mark.parametrize(
    "tokens",
    [
        "chai| |&amp;| |it&#39;s| |&lt;3| |&quot;|wah|&amp;quot;|a|&nbsp;|b",
        "mast|<br>|phone|<BR />|<br/>|ok",
        '<a href="https://example.org/?a=1&amp;b=2">|1:05|</a>',
        "@meena.cooks|.| |@user-ab1|!",
        "डॉ.|वर्मा| |ডা.| |ए.पी.जे.| |தி.மு.க| |எம்.ஜி.ஆர்",
        "अच्छा|.|बहुत|.|है|...|तो",
        "খাব|৷|তুমি|৷৷",
        "ⓨⓔⓗ| |Ⓜⓐⓢⓣ| |40|°",
    ],
)
def test_leftovers_of_html_and_indian_typing(tokens):
    tokens = tokens.split("|")
    assert split_text("".join(tokens))[0] == [token for token in tokens if token != " "]


COMMON = [
    *"abZw09  \n..,!?#@:-😂❤\u200c\u200d\xa0\ufe0f\u20e3कएमडॉि्।৷…ℹ©५",
    "www",
    "com",
    "in",
    "தி",
    "<br />",
    "&lt;",
]


@settings(max_examples=1500)
@given(st.lists(TEXTS | st.lists(st.sampled_from([*COMMON, "\ud83d"]), max_size=12).map("".join)))
def test_the_kernel_and_the_short_cuts_cut_as_the_rules_do(texts):
    batch = CutBatch(texts)
    tokens, starts = (batch.by_post(batch[name].tolist()) for name in ("text", "start"))
    assert list(zip(tokens, starts, strict=True)) == list(map(split_text, texts))
    for text, offsets in zip(texts, starts, strict=True):
        chunks = re.finditer("[^ ]+", with_markup_joined(without_surrogates(text)))
        assert offsets == [c.start() + at for c in chunks for at, _ in cut_by_the_rules(c[0])]
