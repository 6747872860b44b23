import re
from collections import Counter

import pytest
import regex

from scripts.public_data import REAL_FOLDERS
from spacy_cmpos.corpus.checks import fingerprint
from spacy_cmpos.corpus.gold import read_gold
from spacy_cmpos.corpus.post import ReadOptions
from spacy_cmpos.resources.lexicon import built_in_lexicon, lexicon_files
from spacy_cmpos.support.files import read_rows
from spacy_cmpos.text.languages import INDIAN_LANGUAGES, LANGUAGES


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
    assert {language for post in posts for language in post.langs} | {"und"} == label_sets[0]
    assert {tag for post in posts for tag in post.tags} == label_sets[1]
    assert [text for text, count in Counter(map(fingerprint, posts)).items() if count > 1] == []


def test_real_posts_have_labels_and_no_text(root, label_sets):
    label = rf"\d+-\d+/({'|'.join(label_sets[0])})/({'|'.join(label_sets[1])})"
    rows = [
        row
        for folder in REAL_FOLDERS
        for path in root.glob(f"assets/{folder}/*.tsv")
        for row in path.read_text().splitlines()[1:]
    ]
    assert len({tuple(row.split("\t")[:2]) for row in rows}) == len(rows) > 30_000
    assert [
        row for row in rows if not re.fullmatch(rf"[\w/.-]+\t\d+\t{label}( {label})*", row)
    ] == []


@pytest.mark.parametrize("language", [*INDIAN_LANGUAGES, "en"])
def test_each_language_has_posts_for_training_choosing_and_testing(root, language):
    for folder, least in zip(REAL_FOLDERS, (15_000, 1500, 1500), strict=True):
        labels = (root / "assets" / folder / f"{language}.tsv").read_text()
        assert len(re.findall(r"\d-\d+/", labels)) > least
        assert labels.count(f"/{language}/") > least / 3


@pytest.mark.parametrize("language", [*INDIAN_LANGUAGES, "en", "ne"])
def test_a_lexicon_has_single_words_in_its_own_scripts_and_no_row_twice(language, label_sets):
    entries = built_in_lexicon([language])
    assert {tag for entry in entries for tag in entry.tags} <= label_sets[1]
    rows = [row[0] for _, row in read_rows(lexicon_files(language)[-1])]
    assert [row for row, count in Counter(rows).items() if count > 1] == []
    assert len(rows) > (15_000 if language == "ne" else 1000)
    if script := LANGUAGES[language].script:
        stray = regex.compile(rf"[\s\p{{L}}--[\p{{Latin}}\p{{{script}}}]]", regex.V1)
        assert list(filter(stray.search, rows)) == []
