"""What the bundled model learns from. Its card, in spacy_cmpos/data/bundled, explains the mix."""

import random
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from zipfile import ZipFile

import regex
import spacy

from scripts.public_data import LTRC, PublicData, own_corpus
from scripts.raw_posts import COLLECTIONS, dakshina, lines
from spacy_cmpos.corpus.post import Post
from spacy_cmpos.corpus.sources import Source, lexicon_posts
from spacy_cmpos.hmm.emissions.templates import LANGUAGE_TEMPLATES, POS_TEMPLATES
from spacy_cmpos.resources.lexicon import built_in_lexicon, lexicon_files
from spacy_cmpos.support.files import read_rows
from spacy_cmpos.taggers.language import LanguageTagger
from spacy_cmpos.taggers.training import Recipe
from spacy_cmpos.text.columns import LANG, POS
from spacy_cmpos.text.languages import (
    DEFAULT_LANGUAGE_MAP,
    INDIAN_LANGUAGES,
    LANGUAGES,
    language_of,
)
from spacy_cmpos.text.tokens import kind_of

# With this much text, more letter n-grams add nothing on the dev sets, and slow the tagging.
POS_RECIPE, LANGUAGE_RECIPE = (
    Recipe(dictionary="builtin", wordnet=True, templates=templates)
    for templates in (POS_TEMPLATES.with_ngram_sizes(0), LANGUAGE_TEMPLATES.with_ngram_sizes(1))
)
SOCIAL_TAGS = {
    **dict.fromkeys(["url", "e-mail", "domain"], "URL"),
    **dict.fromkeys(["emoji", "emoticon"], "EMOTICON"),
    **{"hashtag": "HASHTAG", "mention": "MENTION"},
}
KIND_TAGS = {**SOCIAL_TAGS, "symbol": "SYM", "title": "NOUN", "Indian initials": "PROPN"}
KIND_LANGUAGES = dict.fromkeys([*SOCIAL_TAGS, "symbol"], "univ")
TREEBANKS = {
    "hi": "hindi-pud/hi_pud-ud-test.conllu",
    "gu": "ud/gu_gujtb-ud-test.conllu",
    "pa": "ud/pa_puntb-ud-test.conllu",
    "ta": "ud/ta_mwtt-ud-test.conllu",
    "te": "ud/te_mtg-ud-train.conllu",
}
FOREIGN_POSTS = ["social/und-nepali.csv", "social/und-sinhala.csv", "social/und-spanish.txt"]
NEAR_ENGLISH = {"eng", "sco", "pcm"}
# These test whether an unseen language is called foreign: Indonesian with its kin, and ten others.
FOREIGN_FOR_TESTING = {"ind", "mly_latn", "min", "jav", "sun", "ban", "ace", "bug", "mad"}
FOREIGN_FOR_TESTING |= {"als", "cym", "eus", "fin", "hun", "mlt", "mri", "som", "wol", "yor"}
CLAUSES_EACH = 40


def _post(rows: Iterable[tuple]) -> Post:
    return Post(*map(list, zip(*rows, strict=True)))


def _rows(post: Post) -> Iterable[tuple]:
    return zip(post.tokens, post.labels(LANG), post.tags, strict=True)


def in_project_labels(post: Post, language: str | None = None) -> Post:
    """A public post with the guideline's labels. `language` is for a corpus that has only one."""
    rows = []
    for word, upos, label in zip(post.tokens, post.labels(POS), post.labels(LANG), strict=True):
        social = SOCIAL_TAGS.get(kind_of(word))
        label = language_of(word, label, DEFAULT_LANGUAGE_MAP) or language
        if social or not any(map(str.isalpha, word)):
            label = "univ"
        elif language and upos == "PROPN" and word.isascii():
            label = "ne"
        elif label == "univ":  # hiencs gives this label to many ordinary words.
            label = None
        rows.append((word, label if label in LANGUAGES else None, social or upos or None))
    return _post(rows)


def without_other_conventions(posts: list[Post], language: str) -> list[Post]:
    """Leave out tags that the lexicon contradicts, such as VERB for a copula."""
    listed = defaultdict(set)
    for word, tags, _ in built_in_lexicon([language]):
        listed[word] |= set(tags) - ({"VERB"} if tags[0] == "AUX" else set())

    def kept(word, tag):
        return tag if tag == "PROPN" or tag in listed.get(word, [tag]) else None

    return [_post((word, own, kept(word, tag)) for word, own, tag in _rows(p)) for p in posts]


def cut_by_spacy(posts: list[Post]) -> list[Post]:
    """Copies of the posts whose hashtags and the like spaCy's own tokenizer would cut up."""
    tokenizer, social = spacy.blank("en").tokenizer, set(SOCIAL_TAGS.values())
    copies = []
    for post in posts:
        rows = [
            (str(piece), language, tag)
            for word, language, tag in _rows(post)
            for piece in (tokenizer(word) if tag in social else [word])
        ]
        if len(rows) > len(post.tokens):
            copies.append(_post(rows))
    return copies


def cleaned(posts: list[Post]) -> list[Post]:
    """Posts as text cleaners leave them: lower case, no punctuation, and tags as bare names."""
    copies = []
    for post in posts:
        rows = [
            (word.lower().lstrip("#@"), "ne" if tag in ("HASHTAG", "MENTION") else language)
            for word, language, tag in _rows(post)
            if any(map(str.isalnum, word)) and tag != "URL"
        ]
        if rows:
            copies.append(_post(rows))
    return copies


def native_spellings() -> dict[tuple[str, str], str]:
    """That of each case marker, by its language and its Latin spelling."""
    rows = (
        (code, row) for code in INDIAN_LANGUAGES for _, row in read_rows(lexicon_files(code)[0])
    )
    markers = ((code, words.split("|")) for code, (words, tags) in rows if "ADP" in tags)
    return {(code, word): words[-1] for code, words in markers for word in words}


def hyphenated(posts: list[Post], spellings: dict[tuple[str, str], str]) -> list[Post]:
    """Copies in which a name or an English noun takes its case marker with a hyphen: "IPL-এ"."""
    copies = []
    for post in posts:
        rows = []
        for word, language, tag in _rows(post):
            host, host_language, host_tag = rows[-1] if rows else ("", None, None)
            takes_it = host.isascii() and host.isalpha() and host_language in ("en", "ne")
            if takes_it and tag == "ADP" and language in INDIAN_LANGUAGES and len(word) < 4:
                joined = f"{host}-{spellings.get((language, word.lower()), word)}"
                rows[-1] = joined, "ne" if host_language == "ne" else language, host_tag
            else:
                rows.append((word, language, tag))
        if len(rows) < len(post.tokens):
            copies.append(_post(rows))
    return copies


def in_native_script(data: PublicData, language: str, posts: list[Post]) -> list[Post]:
    """Dakshina's romanised sentences line up with their originals, which so get their labels."""
    name, copies = f"dakshina/{language}.sentences.tsv", []
    originals = dict(dakshina(0)(data.path(name))) if name in COLLECTIONS else {}
    for post in (post for post in posts if post.fields["file"] == name):
        copy = Post(text=originals[post.line], tags=post.tags)
        copy.tokenize()
        if list(map(_is_word, copy.tokens)) == list(map(_is_word, post.tokens)):
            pairs = zip(copy.tokens, post.langs, strict=True)
            copy.langs = [language if _is_word(w) and not w.isascii() else old for w, old in pairs]
            copies.append(copy)
    return copies


def _is_word(token: str) -> bool:
    return token[0].isalpha()


def romanisations(data: PublicData, language: str) -> dict[str, list[str]]:
    """How people typed each native word, once for each of them."""
    typed = defaultdict(list)
    for _, line in lines(data.path(f"dakshina/{language}.lexicon.tsv")):
        native, roman, count = line.split("\t")
        typed[native] += [roman] * int(count)
    return typed


def romanised(posts: list[Post], typed: dict[str, list[str]]) -> list[Post]:
    """Copies in Latin letters. A word that nobody typed stays as it is."""
    chance = random.Random(0)
    copies = []
    for post in posts:
        rows = [(chance.choice(typed.get(word, [word])), *rest) for word, *rest in _rows(post)]
        copies.append(
            _post((w, "ne" if t == "PROPN" and w.isascii() else own, t) for w, own, t in rows)
        )
    return copies


def word_list(languages: Iterable[str] | None = None) -> Source:
    entries = built_in_lexicon(languages) if languages else built_in_lexicon()
    # A name that is also a common word must not be taught as a name.
    entries = [entry for entry in entries if entry.language != "ne" or len(entry.tags) == 1]
    return Source(lexicon_posts(entries), 0.3, word_list=True)


def real_posts(data: PublicData, language: str, everything: bool) -> list[Post]:
    posts = data.real_posts(f"real/{language}.tsv")
    licensed = {name for name, collection in COLLECTIONS.items() if collection.licensed}
    return [post for post in posts if everything or post.fields["file"] in licensed]


def labelled_sources(data: PublicData, everything: bool) -> dict[str, Source]:
    """The sources with parts of speech. Without `everything`, only those that state a licence."""
    written = own_corpus("corpus")
    real = {code: real_posts(data, code, everything) for code in ("en", *INDIAN_LANGUAGES)}
    english = [post for part in ("train", "dev") for post in data.ewt(part)]
    native = [post for code in real for post in in_native_script(data, code, real[code])]
    every_real = [post for posts in real.values() for post in posts]
    sources = {
        "written": Source(written),
        "real": Source(every_real),
        "native copies": Source(native, 0.5),
        "cut by spaCy": Source(cut_by_spacy(written), 0.3),
        "hyphenated": Source(hyphenated(written + every_real, {})[::4], 0.3),
        "hyphenated, native": Source(
            hyphenated(written + every_real, native_spellings())[1::2], 0.3
        ),
        "EWT": Source([in_project_labels(post, "en") for post in english], 0.8),
        "lexicons": word_list(),
    }
    prose = [(f"UD {code}", code, data.gold(name), 0.3) for code, name in TREEBANKS.items()]
    if everything:
        # The tweets' text states no licence, though their labels do.
        sources["hiencs"] = Source([in_project_labels(post) for post in data.hiencs()[0]], 3)
        prose += [(f"LTRC {code}", code, data.ltrc(code)[0], 0.5) for code in LTRC]
    for name, code, posts, weight in prose:
        posts = without_other_conventions([in_project_labels(p, code) for p in posts], code)
        # What is left of LTRC is near enough to the guideline to be a main source.
        sources[name] = Source(posts, weight, auxiliary=not name.startswith("LTRC"))
        copies = romanised(posts, romanisations(data, code))
        sources[f"{name}, romanised"] = Source(copies, 0.3, auxiliary=True)
    return sources


def foreign_posts(data: PublicData, name: str, teacher: LanguageTagger) -> list[Post]:
    """Words that the teacher takes for any Indian language are `und`. English ones are unsure."""
    posts = [post for post in data.raw(name) if _is_latin(post.text)][:2500]
    rename = dict.fromkeys(INDIAN_LANGUAGES, "und") | {"ne": None}
    mixes_english = "spanish" not in name
    rename |= {} if mixes_english else {"en": "und"}
    labels = teacher.tag([post.tokens for post in posts])
    return [
        Post(post.tokens, [rename.get(label, label) for label in langs])
        for post, langs in zip(posts, labels, strict=True)
    ]


def _is_latin(text: str) -> bool:
    return not regex.search(r"[\p{L}--\p{Latin}]", text, regex.V1)


@cache
def declarations(data: PublicData) -> tuple[list[Post], list[Post], list[Post]]:
    """Clauses of the Declaration of Human Rights in other languages, with their words as `und`.

    They are: in Latin letters, to train on; the same, in languages kept for testing; and in scripts
    that the model does not learn.
    """
    parts, chance = ([], [], []), random.Random(0)
    with ZipFile(data.path("udhr/udhr2.zip")) as archive:
        for name in sorted(name for name in archive.namelist() if name.endswith(".txt")):
            language, text = Path(name).stem, archive.read(name).decode()
            clauses = list(dict.fromkeys(map(str.strip, regex.findall(r"[^\n.,;]{20,}", text))))
            latin = list(filter(_is_latin, clauses))
            if 2 * len(latin) > len(clauses) and language not in NEAR_ENGLISH:
                part, clauses = parts[language in FOREIGN_FOR_TESTING], latin
            elif not regex.search(r"[\u0900-\u0aff\u0b80-\u0d7f]", text):
                part, clauses = parts[2], [c for c in clauses if not regex.search(r"\p{Latin}", c)]
            else:
                continue
            for clause in chance.sample(clauses, min(CLAUSES_EACH, len(clauses))):
                part.append(post := Post(text=clause))
                post.tokenize()
                post.langs = ["und" if _is_word(word) else "univ" for word in post.tokens]
    return parts
