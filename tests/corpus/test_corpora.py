import re
from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_cmpos import CmposError
from spacy_cmpos.corpus.checks import fingerprint
from spacy_cmpos.corpus.formats.opening import open_posts
from spacy_cmpos.corpus.gold import read_gold, with_upos
from spacy_cmpos.corpus.post import Post, ReadOptions
from spacy_cmpos.resources.tag_maps import upos_map
from spacy_cmpos.support import files

CLEAN = "#ab\tuniv\t#\nkya\thi\tPR_PRQ\n\nok\ten\tJJ\n"
ROWS = [(["#ab", "kya"], ["univ", "hi"], ["#", "PR_PRQ"]), (["ok"], ["en"], ["JJ"])]


def rows(path, **options):
    return [
        (p.tokens, p.langs, p.tags)
        for p in open_posts(path, ReadOptions(**options), labelled=True)[1]
    ]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\t", " "),
        CLEAN.replace("\t", ";"),
        CLEAN.replace("\t", ",").replace("\n\n", "\n,,\n"),
        re.sub(r"\S+", r'"\g<0>"', CLEAN),
        CLEAN.replace("\t", "\t\t").replace("\n", "\t\n"),
        CLEAN.replace("\thi", " \t\u200ehi\u202c "),
        "\n\n" + CLEAN.replace("\n\n", "\n\n \n").rstrip(),
        "My corpus\n\nWord\tLanguage\tPOS\n" + CLEAN,
        "#ab\t#\tuniv\nkya\tPR_PRQ\thi\n\nok\tJJ\ten\n",
        "#ab/univ/# kya/hi/PR_PRQ\n\nok/en/JJ\n",
    ],
)
def test_a_corpus_as_people_save_it(write, text):
    assert rows(write("corpus.txt", text)) == ROWS


def test_a_second_column_is_a_language_or_a_tag_or_an_error(write):
    assert rows(write("a", "oka\tT\nlove\tE\n")) == [(["oka", "love"], ["T", "E"], None)]
    assert rows(write("b", "oka\tDET\nlove\tNOUN\n")) == [(["oka", "love"], None, ["DET", "NOUN"])]
    unclear = write("c", "oka\tqq\nlove\tzz\n")
    with pytest.raises(CmposError, match="--columns"):
        rows(unclear)
    with pytest.raises(CmposError, match="first column holds tags"):
        rows(write("d", "DET\tT\toka\nNOUN\tE\tlove\nADJ\tT\tchetta\n"))
    assert rows(unclear, columns="token,tag") == [(["oka", "love"], None, ["qq", "zz"])]


@pytest.mark.parametrize(
    "text", ["kya hai\nok bye\n", "yes/no ya/na\n", "https://a.in/x\n", "hi\nok\n"]
)
def test_plain_posts_are_not_taken_for_a_corpus(write, text):
    assert open_posts(write("posts.txt", text), ReadOptions())[0].name == "text"


def test_unusable_rows_are_reported_and_kept_as_context(write):
    path = write(
        "c.tsv", CLEAN + "\tuniv\t$\nbas\thi\nx\thi\tJJ\tJJ\ny\t\tJJ\n" + "z\ten\tJJ\n" * 3
    )
    problems = []
    post = read_gold(path, ReadOptions(report=problems.append))[1]
    assert [problem.line for problem in problems] == [5, 6, 7]
    assert post.tags[2:5] == [None, None, "JJ"]
    with pytest.raises(CmposError, match=r"c\.tsv:5: the token is empty"):
        read_gold(path, ReadOptions())


CONLLU = """# sent_id = 1
1-2\tdon't\t_\t_\t_\t_\t_\t_\t_\t_
1\tdo\tdo\tAUX\tVBP\t_\t0\troot\t_\tGloss=x|Lang=en
2\tn't\tnot\tPART\tRB\t_\t1\tadvmod\t_\t_
2.1\tgo\tgo\tVERB\tVB\t_\t_\t_\t_\t_

"""


def test_conllu_gives_words_and_is_written_back_whole(write, written):
    path = write("a.conllu", CONLLU)
    assert rows(path) == [(["do", "n't"], ["en", None], ["AUX", "PART"])]
    assert rows(path, xpos=True)[0][2] == ["VBP", "RB"]
    assert written("conllu", read_gold(path, ReadOptions())).decode() == CONLLU


WORDS = st.text(st.characters(exclude_categories=["Z", "Cc", "Cs", "Cf"]), min_size=1, max_size=6)
TOKENS = st.tuples(WORDS, st.sampled_from(["hi", "en"]), st.sampled_from(["NOUN", "X", "ADJ"]))


@pytest.mark.parametrize("format", ["columns", "conllu", "slashed", "jsonl", "parquet", "spacy"])
@given(st.lists(st.lists(TOKENS, min_size=1, max_size=5), min_size=1, max_size=3))
def test_what_is_written_reads_back(tmp_path_factory, written, format, sentences):
    expected = [tuple(map(list, zip(*tokens, strict=True))) for tokens in sentences]
    path = tmp_path_factory.getbasetemp() / "round-trip"
    path.write_bytes(written(format, with_upos([Post(*row) for row in expected])))
    if format == "conllu":
        expected = [([normalize("NFC", w) for w in words], *labels) for words, *labels in expected]
    assert rows(path, format=format) == expected


@pytest.mark.parametrize(
    "format", [None, "columns", "conllu", "slashed", "jsonl", "csv", "tsv", "spacy"]
)
@given(st.lists(st.sampled_from([*'\t\n\r ",;/{}:1_', "text", "hi", "NOUN", '"tokens"', "[]"])))
def test_any_file_is_read_or_refused_clearly(tmp_path_factory, format, pieces):
    path = tmp_path_factory.getbasetemp() / "anything"
    path.write_bytes("".join(pieces).encode())
    try:
        assert all(
            len(post.labels("tag")) == len(post.tokens)
            for post in open_posts(path, ReadOptions(format))[1]
        )
    except CmposError as error:
        assert str(path) in str(error)


def test_another_encoding_is_an_error_until_it_is_named(write):
    path = write("c.txt", ("a\ten\tX\n" * 5000 + "café\ten\tNOUN\n").encode("cp1252"))
    with pytest.raises(CmposError, match=r"c\.txt:5001: .*--encoding"):
        rows(path)
    assert rows(path, encoding="cp1252")[0][0][-1] == "café"
    with pytest.raises(CmposError, match="--encoding"):
        rows(write("wide.txt", CLEAN.encode("utf-16-le")))


def test_an_overlong_line_is_refused(write):
    with pytest.raises(CmposError, match=":2: the line is over the limit"):
        rows(write("long.txt", "ok\n" + "x" * (files.MAX_LINE_LENGTH + 1)))


@pytest.mark.parametrize(
    "expected",
    [
        {"N_NN": "NOUN", "V_VM": "VERB", "$": "NUM", "#": "SYM"},
        {"G_N": "NOUN", "G_V": "VERB", "PSP": "ADP"},
        {"NNP": "PROPN", "VBZ": "VERB", "$": "SYM"},
        {"np-tl": "PROPN", "bez*": "AUX", "pps+md": "PRON", "fw-nn": "X", "*": "PART"},
        {"NOUN": "NOUN", "CONJ": "CCONJ", "HASHTAG": "SYM"},
    ],
)
def test_the_tag_set_is_recognised(expected):
    assert upos_map([*expected, "NOUM"]) == expected


def test_every_icon_file_loads(public_data):
    paths = sorted(public_data.glob("icon*/**/*.txt"))
    assert len(paths) >= 15
    for path in paths:
        posts = rows(path, report=lambda problem: None)
        filled = sum(bool(line.strip()) for line in path.read_bytes().split(b"\n"))
        assert sum(len(words) for words, _, _ in posts) == filled, path
        assert all(langs and bool(tags) != ("untagged" in path.parts) for _, langs, tags in posts)


def test_comments_are_not_learnt_as_tags(write):
    with pytest.raises(CmposError, match=r"(?s)c\.tsv:1: .*c\.tsv:2: "):
        read_gold(write("c.tsv", "# Made: 2020\n# From: forum\n" + CLEAN * 2), ReadOptions())


@pytest.mark.parametrize(("given", "tokens"), [('"""" ","', '" ,'), ('"""" ,', '"""" ,')])
def test_excels_quoting_is_undone_if_every_mark_has_it(write, given, tokens):
    text = "".join(f"{token}\tuniv\tPUNCT\n" for token in given.split())
    assert rows(write("c.tsv", text))[0][0] == tokens.split()


def test_copies_differ_by_their_vowel_signs_but_not_by_encoding():
    first, second, third, fourth = (
        fingerprint(Post(text=text)) for text in ("मैं गया", "मैं गयी", "\u095bरा ❤️", "ज\u093cरा!")
    )
    assert first != second
    assert third == fourth
