"""Everything that spaCy finds by entry point.

spaCy imports this module whenever any pipeline is made, so each function imports what it needs.
"""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

_POS_SCORER = {"@scorers": "spacy_cmpos.pos_scorer.v1"}
_POS_WEIGHTS: dict[str, float | None] = {"tag_acc": 1.0, "pos_acc": 0.0}


@registry.scorers("spacy_cmpos.pos_scorer.v1")
def make_pos_scorer() -> Callable:
    from spacy_cmpos.components.scorers import score_pos

    return score_pos


@Language.factory(
    "cm_hmm_tagger",
    assigns=["token.tag", "token.pos"],
    default_config={
        "emissions": "features",
        "lang_attr": "lang",
        "overwrite": True,
        "confidence": False,
        "lexicon": None,
        "scorer": _POS_SCORER,
    },
    default_score_weights=_POS_WEIGHTS,
)
def make_hmm_tagger(
    nlp: Language,
    name: str,
    emissions: str,
    lang_attr: str,
    overwrite: bool,
    confidence: bool,
    lexicon: str | None,
    scorer: Callable | None,
) -> Any:
    from spacy_cmpos.components.pos_component import PosComponent
    from spacy_cmpos.documents.noun_chunks import give_noun_chunks

    give_noun_chunks(nlp.vocab)
    return PosComponent(
        name,
        emissions=emissions,
        lang_attr=lang_attr,
        overwrite=overwrite,
        confidence=confidence,
        lexicon=lexicon,
        scorer=scorer,
    )


@Language.factory(
    "cm_lang_tagger",
    assigns=["token._.lang", "doc._.cmi", "doc._.main_lang"],
    default_config={
        "emissions": "features",
        "lang_attr": "lang",
        "overwrite": False,
        "languages": None,
    },
    default_score_weights={"lang_acc": 1.0, "lang_per_type": None},
)
def make_lang_tagger(
    nlp: Language,
    name: str,
    emissions: str,
    lang_attr: str,
    overwrite: bool,
    languages: list[str] | None,
) -> Any:
    from spacy_cmpos.components.language_component import LanguageComponent

    return LanguageComponent(
        name, emissions=emissions, lang_attr=lang_attr, overwrite=overwrite, languages=languages
    )


@Language.factory(
    "cm_rule_tagger",
    assigns=["token.tag", "token.pos"],
    default_config={
        "plain": False,
        "wordnet": None,
        "suffixes": None,
        "transitions": None,
        "lang_attr": "lang",
        "overwrite": True,
        "scorer": _POS_SCORER,
    },
    default_score_weights=_POS_WEIGHTS,
)
def make_rule_tagger(
    nlp: Language,
    name: str,
    plain: bool,
    wordnet: str | None,
    suffixes: str | None,
    transitions: str | None,
    lang_attr: str,
    overwrite: bool,
    scorer: Callable | None,
) -> Any:
    from spacy_cmpos.components.rule_component import RuleComponent
    from spacy_cmpos.documents.noun_chunks import give_noun_chunks

    give_noun_chunks(nlp.vocab)
    return RuleComponent(
        name,
        plain=plain,
        wordnet=wordnet,
        suffixes=suffixes,
        transitions=transitions,
        lang_attr=lang_attr,
        overwrite=overwrite,
        scorer=scorer,
    )


@Language.factory("cm_normalizer", assigns=["token.norm"], default_config={"lang_attr": "lang"})
def make_normalizer(nlp: Language, name: str, lang_attr: str) -> Any:
    from spacy_cmpos.components.finishing import NormComponent

    return NormComponent(name, lang_attr, overwrite=True)


@Language.factory("cm_sentencizer", assigns=["token.is_sent_start", "doc.sents"])
def make_sentencizer(nlp: Language, name: str) -> Any:
    from spacy_cmpos.components.finishing import SentenceComponent

    return SentenceComponent(name, "lang", overwrite=False)


@registry.tokenizers("spacy_cmpos.SocialTokenizer.v1")
def make_tokenizer() -> Callable[[Language], Callable[[str], Doc]]:
    from spacy_cmpos.components.tokenizer import SocialTokenizer

    return lambda nlp: SocialTokenizer(nlp.vocab)


@registry.readers("spacy_cmpos.Corpus.v1")
def make_corpus_reader(
    path: Path | None,
    gold_languages: bool = False,
    format: str | None = None,
    columns: str | None = None,
    encoding: str = "utf-8",
    xpos: bool = False,
    strict: bool = False,
    lang_attr: str = "lang",
) -> Callable[[Language], Iterable[Example]]:
    from spacy_cmpos.components.corpus_reader import CorpusReader
    from spacy_cmpos.corpus.post import ReadOptions, refuse, warn

    options = ReadOptions(format, columns, encoding, xpos, report=refuse if strict else warn)
    return CorpusReader(path, options, gold_languages, lang_attr)


@registry.callbacks("spacy_cmpos.forget_words.v1")
def make_forget_words() -> Callable[[Language], Language]:
    from spacy_cmpos.components.saving import without_corpus_words

    return without_corpus_words
