"""Train the bundled model."""

import argparse
from dataclasses import replace
from pathlib import Path

from scripts import bundled_mix as mix
from scripts.public_data import LTRC, PublicData, Sieve, own_corpus
from scripts.raw_posts import COLLECTIONS
from spacy_cmpos.corpus.post import Post
from spacy_cmpos.corpus.sources import Source
from spacy_cmpos.support.replacing import replacing
from spacy_cmpos.taggers.bundled import BUNDLED_FILES
from spacy_cmpos.taggers.language import LanguageTagger
from spacy_cmpos.taggers.pos import PosTagger
from spacy_cmpos.taggers.training import train_language_tagger, train_pos_tagger
from spacy_cmpos.text.languages import INDIAN_LANGUAGES, UNKNOWN

# The evidence, in nats, that a post needs to be called Indian or foreign. Chosen on the dev sets.
EVIDENCE = {**dict.fromkeys(INDIAN_LANGUAGES, 2.5), UNKNOWN: 5.0}
EMPHASIS = 2  # The learner gives a large corpus few passes, and this one gains from more.


def held_out_posts(data: PublicData) -> list[Post]:
    """Every test and dev post."""
    posts = own_corpus("heldout/written") + data.ewt("test") + data.icon2015_tests()
    posts += data.hiencs()[1] + [post for code in LTRC for post in data.ltrc(code)[1]]
    return posts + data.real_folder("heldout/real") + data.real_folder("dev")


def sifted(sources: dict[str, Source], sieve: Sieve) -> dict[str, Source]:
    return {
        name: source if source.word_list else replace(source, posts=sieve(source.posts))
        for name, source in sources.items()
    }


def pos_tagger(sources: dict[str, Source]) -> PosTagger:
    weighted = [replace(source, weight=EMPHASIS * source.weight) for source in sources.values()]
    tagger = train_pos_tagger(weighted, mix.POS_RECIPE)
    return PosTagger(
        tagger.model, tagger.tag_map, tagger.language_map, mix.KIND_TAGS, tagger.scripts
    )


def language_sources(
    data: PublicData, sources: dict[str, Source], sieve: Sieve, everything: bool
) -> dict[str, Source]:
    """The labelled sources, and foreign text in which a first tagger finds the English words."""
    known = {
        name: source for name, source in sources.items() if not name.startswith(("UD", "LTRC"))
    }
    known["EWT"] = replace(known["EWT"], posts=known["EWT"].posts[::2])
    posts = [post for name in ("written", "real") for post in known[name].posts]
    known["cleaned"] = Source(mix.cleaned(posts), 0.3)
    teacher = train_language_tagger(list(known.values()), mix.LANGUAGE_RECIPE)
    raw = {"declarations": Source(mix.declarations(data)[0], 0.3)}
    for name in mix.FOREIGN_POSTS:
        if everything or COLLECTIONS[name].licensed:
            raw[name] = Source(mix.foreign_posts(data, name, teacher), 0.5)
    return known | sifted(raw, sieve)


def language_tagger(sources: dict[str, Source]) -> LanguageTagger:
    tagger = train_language_tagger(list(sources.values()), mix.LANGUAGE_RECIPE)
    return LanguageTagger(
        tagger.model, tagger.language_map, mix.KIND_LANGUAGES, tagger.scripts, EVIDENCE
    )


def build(data: PublicData, everything: bool) -> tuple[LanguageTagger, PosTagger]:
    sieve = Sieve(held_out_posts(data))
    sources = sifted(mix.labelled_sources(data, everything), sieve)
    return language_tagger(language_sources(data, sources, sieve, everything)), pos_tagger(sources)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sources", choices=["all", "licensed"], default="all")
    arguments = parser.parse_args()
    for tagger in build(PublicData(arguments.data), arguments.sources == "all"):
        target = BUNDLED_FILES[type(tagger)]
        with replacing(target) as draft:
            draft.write_bytes(tagger.to_bytes())
        target.with_suffix(".labels").write_text("\n".join(tagger.labels) + "\n", "utf-8")
        print(f"{target.name}: {target.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
