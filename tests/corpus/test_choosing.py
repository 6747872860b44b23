import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_cmpos.corpus.formats.opening import open_posts
from spacy_cmpos.corpus.post import ReadOptions

LOOKALIKES = [
    "bas hi",
    "hum hi to",
    "aap ne",
    "TUM HI TO",
    "he/she",
    "to/in",
    "24/7",
    "[ok]",
    "{ji}",
]
LOOKALIKES += [
    "sms, text, call",
    "wah,ji",
    "kya;hi",
    "1 2 3",
    '"ruko',
    "10:15 - chalo",
    "a|b",
    "text",
]


def texts(path):
    opened = open_posts(path, ReadOptions())
    return [post.text for post in opened.posts] if opened.format.name == "text" else opened.format


@pytest.fixture(scope="module")
def posts(root):
    lines = (p.read_text("utf-8").splitlines() for p in sorted(root.glob("assets/corpus/*.txt")))
    items = (line.split() for part in lines for line in part[::5])
    return [" ".join(item.rsplit("/", 2)[0] for item in line) for line in items]


@given(st.data())
def test_any_few_posts_come_back_as_those_posts(tmp_path_factory, posts, data):
    post = st.sampled_from(posts) | st.sampled_from(LOOKALIKES)
    chosen, path = (
        data.draw(st.lists(post, min_size=1, max_size=3)),
        tmp_path_factory.getbasetemp() / "in",
    )
    path.write_text("\n".join(chosen) + "\n", "utf-8")
    assert texts(path) == chosen


def test_real_posts_on_standard_input(python, public_data):
    code = """
import os, random, sys, tempfile
from pathlib import Path
from spacy_cmpos.corpus.formats.opening import open_posts
from spacy_cmpos.corpus.post import ReadOptions
chance = random.Random(0)
text = "".join(Path(path).read_text("utf-8") for path in sys.argv[1:])
lines = list(filter(str.strip, text.split("\\n")))
short = [line for line in lines if len(line.split()) < 4]
for _ in range(1500):
    chosen = chance.sample(chance.choice([lines, short]), chance.randint(1, 3))
    with tempfile.TemporaryFile() as file:
        file.write("\\n".join(chosen).encode()), file.seek(0), os.dup2(file.fileno(), 0)
        assert [post.text for post in open_posts(Path("-"), ReadOptions()).posts] == chosen, chosen
print("same")
"""
    names = ("hi-dhar", "hi-tweets", "bn-drama", "en-tweets")
    paths = [public_data / "social" / f"{name}.txt" for name in names]
    assert python("-c", code, *paths) == "same\n"


@pytest.mark.parametrize(
    ("name", "content", "format"),
    [
        ("a.txt", "oka\tT\nlove\tE\n", "columns"),
        ("a.txt", "oka T\nlove E\n\nnenu T\nRavi N\n. R\n", "columns"),
        ("a.txt", "kya hi PRON\n", "columns"),
        ("a.txt", "kya/hi/PRON scene/en/NOUN\n", "slashed"),
        ("a.txt", '{"text": "kya"}\n', "jsonl"),
        ("a.txt", "id,text\n1,kya\n", "csv"),
        ("a.txt", "id\tbody\n1\tkya hai\n", "tsv"),
        ("a.txt", "1\tkya\t_\t_\t_\t_\t_\t_\t_\t_\n", "conllu"),
        ("a.txt", "bas hi\nhum hi\ntum hi\nyun hi\naise hi\n", "text"),
        ("a.csv", "kya,hi,PRON\nscene,en,NOUN\n", "columns"),
        ("a.csv", "lang,text\nhi,kya\nen,what\n", "csv"),
        ("a.tsv", "kya\nscene\n", "columns"),
        ("a.tsv", "text\nkya\n", "tsv"),
        ("a.json", "kya\n", "jsonl"),
    ],
)
def test_content_overrules_only_where_it_cannot_be_posts(write, name, content, format):
    assert open_posts(write(name, content), ReadOptions()).format.name == format


def test_what_was_inferred_is_said(cmpos, write):
    cmpos("tag", write("posts", "id,Text\n1,ok\n"))
    assert "as csv, with the text in 'Text'" in cmpos.stderr
    cmpos("tag", write("posts.csv", "id,Text\n1,ok\n"), "--text-column", "text")
    assert "reading" not in cmpos.stderr
