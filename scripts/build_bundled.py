"""Train the bundled model. Its card, in spacy_cmpos/data/bundled, explains the mix."""

import argparse
from dataclasses import replace
from pathlib import Path

import regex
import spacy

from scripts.public_data import ICON_2016_SITES, ICON_PAIRS, PublicData, Sieve, own_corpus
from spacy_cmpos.corpus.post import Post
from spacy_cmpos.corpus.sources import Source, lexicon_posts
from spacy_cmpos.resources.lexicon import built_in_lexicon
from spacy_cmpos.support.replacing import replacing
from spacy_cmpos.taggers.bundled import BUNDLED_FILES
from spacy_cmpos.taggers.language import LanguageTagger
from spacy_cmpos.taggers.training import Recipe, train_language_tagger, train_pos_tagger
from spacy_cmpos.text.columns import LANG
from spacy_cmpos.text.languages import DEFAULT_LANGUAGE_MAP, INDIAN_LANGUAGES, language_of
from spacy_cmpos.text.tokens import KINDS

RECIPE = Recipe(dictionary="builtin", wordnet=True)
# Each file of raw text, with its language and how many of its posts to take.
RAW_TEXT = {
    "raw/tamil-comments.tsv": ("ta", 6000),
    "raw/hinglish-top.tsv": ("hi", 1000),
    "raw/bengali-lines.txt": ("bn", 1000),
}
LANGUAGES = {*INDIAN_LANGUAGES, "en", "ne", "univ"}
SOCIAL_TAGS = {
    "URL": regex.compile("|".join(KINDS[kind] for kind in ("url", "e-mail", "domain"))),
    "EMOTICON": regex.compile(f"{KINDS['emoji']}|{KINDS['emoticon']}"),
    "HASHTAG": regex.compile(r"#\w*\p{L}\w*"),
    "MENTION": regex.compile(r"@\w+"),
}


def in_project_labels(post: Post, language: str | None = None) -> Post:
    """A public post with the guideline's labels. `language` is for a corpus that has only one."""
    tags, langs = [], []
    for word, upos, label in zip(
        post.tokens, post.pos or post.column(None), post.labels(LANG), strict=True
    ):
        social = next((tag for tag, kind in SOCIAL_TAGS.items() if kind.fullmatch(word)), None)
        label = language_of(word, label, DEFAULT_LANGUAGE_MAP) or language
        if social or not any(map(str.isalpha, word)):
            label = "univ"
        elif language and upos == "PROPN" and word.isascii():
            label = "ne"
        elif label == "univ":  # ICON gives this label to thousands of ordinary words.
            label = None
        tags.append(social or upos or None)
        langs.append(label if label in LANGUAGES else None)
    return Post(post.tokens, langs, tags)


def cut_by_spacy(posts: list[Post]) -> list[Post]:
    """Copies of the posts whose hashtags and the like spaCy's own tokenizer would cut up."""
    tokenizer = spacy.blank("en").tokenizer
    copies = []
    for post in posts:
        rows = [
            (str(piece), language, tag)
            for word, language, tag in zip(post.tokens, post.langs, post.tags, strict=True)
            for piece in (tokenizer(word) if tag in SOCIAL_TAGS else [word])
        ]
        if len(rows) > len(post.tokens):
            copies.append(Post(*map(list, zip(*rows, strict=True))))
    return copies


def cleaned(posts: list[Post]) -> list[Post]:
    """Posts as text cleaners leave them: lower case, no punctuation, and tags as bare names."""
    copies = []
    for post in posts:
        rows = [
            (word.lower().lstrip("#@"), "ne" if tag in ("HASHTAG", "MENTION") else language)
            for word, language, tag in zip(post.tokens, post.labels(LANG), post.tags, strict=True)
            if any(map(str.isalnum, word)) and tag != "URL"
        ]
        if rows:
            copies.append(Post(*map(list, zip(*rows, strict=True))))
    return copies


def labelled_sources(data: PublicData, unlicensed: bool) -> list[Source]:
    """The sources with sound labels."""
    written = own_corpus("corpus")
    english = [in_project_labels(post, "en") for post in data.gold("ewt/en_ewt-ud-dev.conllu")]
    news = [in_project_labels(post, "hi") for post in data.gold("hindi-pud/hi_pud-ud-test.conllu")]
    sources = [
        Source(written),
        Source(cut_by_spacy(written), 0.3),
        Source(english),
        Source(news, 0.5, auxiliary=True),
        Source(lexicon_posts(built_in_lexicon()), 0.3, word_list=True),
    ]
    if unlicensed:
        # The tweets' text states no licence, though their labels do.
        sources.append(Source([in_project_labels(post) for post in data.hiencs()[0]], 3))
        for language in INDIAN_LANGUAGES:
            sources.append(Source(data.real_posts(f"real/{language}.tsv")))
    return sources


def icon_sources(data: PublicData) -> list[Source]:
    """One auxiliary source for each file, since each has habits of its own."""
    sources = []
    for language in ICON_PAIRS:
        for site in (None, *ICON_2016_SITES):
            posts = data.icon2016(language, site) if site else data.icon2015(language, "TRAIN")
            posts = [in_project_labels(post) for post in posts]
            if (language, site) == ("bn", "WA"):  # Its language column is unusable.
                posts = [replace(post, langs=None) for post in posts]
            sources.append(Source(posts, 0.3, auxiliary=True))
    return sources


def self_labelled(data: PublicData, name: str, teacher: LanguageTagger) -> Source:
    """Raw posts, labelled by a tagger that is told their Indian language."""
    language, limit = RAW_TEXT[name]
    posts = [post for post in data.raw(name) if post.text.strip()][:limit]
    for post in posts:
        post.tokenize()
    labels = teacher.narrowed([language]).tag([post.tokens for post in posts])
    return Source(
        [Post(post.tokens, langs) for post, langs in zip(posts, labels, strict=True)], 0.3
    )


def test_posts(data: PublicData, unlicensed: bool) -> list[Post]:
    tests = own_corpus("heldout/written") + data.gold("ewt/en_ewt-ud-test.conllu")
    if unlicensed:
        tests += data.icon2015_tests() + data.hiencs()[1]
        tests += [
            post for language in (*INDIAN_LANGUAGES, "en") for post in data.real_test(language)
        ]
    return tests


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sources", choices=["all", "licensed"], default="all")
    arguments = parser.parse_args()
    data, unlicensed = PublicData(arguments.data), arguments.sources == "all"
    sieve = Sieve(test_posts(data, unlicensed))

    def sifted(sources: list[Source]) -> list[Source]:
        return [s if s.word_list else replace(s, posts=sieve(s.posts)) for s in sources]

    sound = sifted(labelled_sources(data, unlicensed))
    noisy = sifted(icon_sources(data)) if unlicensed else []
    # ICON's language labels are left out: in held-out tests they added nothing.
    languages = sound + [Source(cleaned(s.posts)) for s in sound if s.weight >= 1]
    teacher = train_language_tagger(languages, RECIPE)
    names = RAW_TEXT if unlicensed else ["raw/hinglish-top.tsv"]
    languages += sifted([self_labelled(data, name, teacher) for name in names])
    for tagger in train_pos_tagger(sound + noisy, RECIPE), train_language_tagger(languages, RECIPE):
        target = BUNDLED_FILES[type(tagger)]
        with replacing(target) as draft:
            draft.write_bytes(tagger.to_bytes())
        target.with_suffix(".labels").write_text("\n".join(tagger.labels) + "\n", "utf-8")
        print(f"{target.name}: {target.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
