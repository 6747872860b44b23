import json

import pytest

from spacy_cmpos.summary import tally

CORPUS = """\
bhai/hi/NOUN naya/hi/ADJ phone/en/NOUN ,/univ/PUNCT bekar/hi/ADJ hai/hi/AUX
Jio/ne/PROPN bekaaaar/hi/ADJ
good/en/ADJ network/en/NOUN Jio/ne/PROPN ka/hi/ADP
"""


@pytest.fixture
def summarise(cmpos, write):
    return lambda name, text, *options: json.loads(
        cmpos("summary", write(name, text), "--json", *options)
    )


def test_a_worked_example(summarise):
    summary = summarise("corpus.txt", CORPUS)
    assert summary["languages"] == {
        "hi": {"posts": 3, "post_share": 100, "words": 6, "word_share": 66.67},
        "en": {"posts": 0, "post_share": 0, "words": 3, "word_share": 33.33},
    }
    assert summary["code_switching"] == {
        "mixed_share": 66.67,
        "cmi_all": 17.78,  # (20 + 0 + 33.3) / 3
        "cmi_mixed": 26.67,
        "switch_points_per_post": 1,  # (2 + 0 + 1) / 3
        "m_index": 0.8,  # (1 - 5/9) / (5/9)
        "i_index": 0.5,  # 3 of 4 + 0 + 2 pairs
    }
    top = {name: [term["norm"] for term in terms] for name, terms in summary["top"].items()}
    assert top == {
        "nouns": ["network", "phone"],
        "names": ["jio"],
        "adjectives": ["bekaar", "good", "naya"],
        "verbs": [],
        "noun_phrases": ["good network", "naya phone"],
        "address": ["bhai"],
    }
    assert summary["top"]["adjectives"][0]["spellings"] == {"bekaaaar": 1, "bekar": 1}


def test_a_phrase_stays_in_its_post(summarise):
    assert summarise("corpus.txt", "naya/hi/ADJ\nphone/en/NOUN\n")["top"]["noun_phrases"] == []


def test_groups_by_column_add_up_with_any_number_of_jobs(summarise, cmpos):
    text = "city,text\n" + "Pune,mast phone\n,ok\nPune,sasta plan\n" * 700
    summary = summarise("a.csv", text, "--by", "City")
    assert {name: group["posts"] for name, group in summary["groups"].items()} == {
        "Pune": 1400,
        "(blank)": 700,
    }
    assert summarise("a.csv", text, "--by", "City", "--jobs", 2) == summary
    assert "there are: city, text" in cmpos("summary", "a.csv", "--by", "town", fails=True)


@pytest.mark.parametrize(
    ("post", "topics"),
    [
        ("JIO ka plan", ["Jio"]),
        ("#Jio down", ["Jio"]),
        ("@JioCare help", ["Jio"]),
        ("@jiocare help", ["Jio"]),
        ("#BoycottJio", ["Jio"]),
        ("Jio’s plan", ["Jio"]),
        ("reliance digital aur h&m", ["Jio", "H&M"]),
        ("reliance ka jiofi #violence", []),
        ("vodafone ya Vi", ["vi"]),
    ],
)
def test_topics(summarise, write, post, topics):
    listed = write("topics.tsv", "Jio\treliance digital\nvi|vodafone\tPROPN\nH&M\n")
    groups = summarise("a.txt", post, "--mentioning", listed)["groups"]
    assert [name for name, group in groups.items() if group["posts"]] == topics


def test_memory_is_bounded_and_common_words_survive(summarise, monkeypatch):
    monkeypatch.setattr(tally, "MAX_TERMS", 200)
    rare = (f"w{number}/en/NOUN ./univ/PUNCT phone/en/NOUN\n" for number in range(3000))
    summary = summarise("a.txt", "".join(rare), "--top", 1000)
    assert (summary["top"]["nouns"][0]["count"], summary["exact_counts"]) == (3000, False)
    assert len(summary["top"]["nouns"]) <= 200


def test_the_page_and_the_tables_are_inert(cmpos, write, tmp_path):
    source = write("a.csv", "who,text\n<script>\x1b,yeh <script> naya phone bahut accha hai bhai\n")
    assert "\x1b" not in cmpos("summary", source, "--by", "who", "--report", "r.html")
    page = (tmp_path / "r.html").read_text("utf-8")
    assert 'class="entities"' in page
    assert "<script" not in page
    assert "http" not in page.replace("http-equiv", "")
    assert "0 posts" in cmpos("summary", write("empty.txt", ""), "--report", "r.html")


def test_an_initial_is_not_counted_as_a_name(summarise):
    summary = summarise("corpus.txt", "H/ne/PROPN Raja/ne/PROPN vaanga/ta/VERB\n")
    assert [term["norm"] for term in summary["top"]["names"]] == ["raja"]
