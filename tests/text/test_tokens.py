import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_cmpos.components.pipelines import blank_pipeline
from spacy_cmpos.text.tokens import split_text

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
