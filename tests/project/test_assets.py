import re
import unicodedata
from collections import Counter

import pytest

from spacy_cmpos.corpus.checks import fingerprint
from spacy_cmpos.corpus.gold import read_gold
from spacy_cmpos.corpus.post import ReadOptions
from spacy_cmpos.resources.lexicon import built_in_lexicon


@pytest.fixture(scope="module")
def label_sets(root):
    guideline = (root / "assets" / "GUIDELINE.md").read_text("utf-8")
    return [
        set(re.search(rf"\*\*{name}:\*\* `(.+)`", guideline)[1].split())
        for name in ("Languages", "Tags")
    ]


def test_written_posts_follow_the_guideline_and_never_repeat(root, label_sets):
    posts = [
        p
        for name in ("corpus", "heldout/written")
        for p in read_gold(root / "assets" / name, ReadOptions())
    ]
    assert {language for post in posts for language in post.langs} == label_sets[0]
    assert {tag for post in posts for tag in post.tags} == label_sets[1]
    assert [text for text, count in Counter(map(fingerprint, posts)).items() if count > 1] == []


def test_real_posts_have_labels_and_no_text(root, label_sets):
    label = rf"\d+-\d+/({'|'.join(label_sets[0])})/({'|'.join(label_sets[1])})"
    rows = [
        row
        for path in root.glob("assets/**/real/*.tsv")
        for row in path.read_text().splitlines()[1:]
    ]
    assert len({tuple(row.split("\t")[:2]) for row in rows}) == len(rows) > 400
    assert [
        row for row in rows if not re.fullmatch(rf"[\w/.-]+\t\d+\t{label}( {label})*", row)
    ] == []


@pytest.mark.parametrize("language", ["hi", "bn", "te", "ta", "en", "ne"])
def test_a_lexicon_lists_each_spelling_once(language, label_sets):
    entries = built_in_lexicon([language])
    assert {tag for entry in entries for tag in entry.tags} <= label_sets[1]
    words = Counter(unicodedata.normalize("NFC", entry.word.lower()) for entry in entries)
    assert words.most_common(1)[0][1] == 1
    assert len(words) > 1500
