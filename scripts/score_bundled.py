"""The figures of the bundled model's card. Usage: score_bundled.py DATA_FOLDER"""

import sys
from pathlib import Path

from scripts.measures import accuracy, print_headings, print_row
from scripts.public_data import PublicData, own_corpus
from spacy_cmpos.corpus.batches import labelled
from spacy_cmpos.corpus.post import LABELS, Post
from spacy_cmpos.evaluation.conditions import UPOS_TAGS, evaluate
from spacy_cmpos.hmm import traits
from spacy_cmpos.hmm.word_classes import spellings_of
from spacy_cmpos.resources.lexicon import built_in_lexicon
from spacy_cmpos.runtime.pipeline import ModelChoice, Pipeline
from spacy_cmpos.support.batching import flatten
from spacy_cmpos.taggers.language import LanguageTagger
from spacy_cmpos.text.languages import INDIAN_LANGUAGES

NAMES = {"hi": "Hindi", "bn": "Bengali", "te": "Telugu", "ta": "Tamil", "en": "English"}


def print_scores(pipeline: Pipeline, corpora: dict[str, list[Post]]) -> None:
    print_headings("Text", "Tokens", "`load()`", "Bare `add_pipe`", "Languages", "Adjectives")
    for name, posts in corpora.items():
        result = evaluate(pipeline, posts, UPOS_TAGS)
        tokens, bare = result.conditions["predicted"], result.conditions["absent"]
        adjectives = [t for t in tokens if t.gold == "ADJ" and t.language in INDIAN_LANGUAGES]
        recall = f"{accuracy(adjectives):.0f}% of {len(adjectives)}" if adjectives else ""
        print_row(
            name,
            len(tokens),
            accuracy(tokens),
            accuracy(bare),
            result.language_accuracy or "",
            recall,
        )


def from_raw_text(pipeline: Pipeline, gold: list[Post]) -> float:
    """The share of gold tokens that get both their span and their UPOS."""

    def spans(posts):
        return {
            (number, *token)
            for number, post in enumerate(posts)
            for token in zip(post.starts, post.tokens, post.pos, strict=True)
        }

    tagged = [Post(text=post.text) for post in gold]
    labelled(tagged, pipeline.run(tagged, LABELS))
    return 100 * len(spans(gold) & spans(tagged)) / len(spans(gold))


def coverage(language: str, gold: list[Post], form: int) -> float:
    """The share of a language's test words that the corpus or the lexicon has, by some spelling."""

    def words_of(posts):
        pairs = flatten(zip(post.tokens, post.langs, strict=True) for post in posts)
        return [word for word, label in pairs if label == language]

    own = words_of(own_corpus(f"corpus/{language}.txt"))
    own += [entry.word for entry in built_in_lexicon([language])]
    known = set(spellings_of(own)[1][:, form].tolist())
    wanted = spellings_of(words_of(gold))[1][:, form].tolist()
    return 100 * sum(word in known for word in wanted) / len(wanted)


def print_hinglid(pipeline: Pipeline, data: PublicData) -> None:
    gold = data.gold("hinglid/validation.txt", "lang")
    gold = gold[len(gold) // 5 :]  # The first fifth was read for its kinds of error.
    found = flatten(pipeline.find(LanguageTagger).tag([post.tokens for post in gold]))
    pairs = zip(flatten(post.langs for post in gold), found, strict=True)
    judged = [label.lower() == guess for label, guess in pairs if guess not in ("ne", "univ")]
    print_headings("hinglid words", "Called `ne` or `univ`", "Of the rest, right")
    print_row(len(found), 100 - 100 * len(judged) / len(found), 100 * sum(judged) / len(judged))


def main():
    data, pipeline = PublicData(Path(sys.argv[1])), ModelChoice().load()
    public = {
        "Hindi-English tweets, the last tenth of `hiencs`": data.hiencs()[1],
        "English, EWT's test file": data.gold("ewt/en_ewt-ud-test.conllu"),
    }
    print_scores(pipeline, public)
    print_hinglid(pipeline, data)
    real = {language: data.real_test(language) for language in NAMES}
    model_labelled = {f"Real posts, {NAMES[language]}": posts for language, posts in real.items()}
    for script, label in (("roman", "romanised"), ("native", "native script")):
        for language in INDIAN_LANGUAGES:
            posts = own_corpus(f"heldout/written/{language}-{script}.txt")
            model_labelled[f"Written posts, {NAMES[language]}, {label}"] = posts
    print_scores(pipeline, model_labelled)
    print_headings("Real posts", "From raw text", "Coverage, squeezed", "Coverage, by sound")
    for language in INDIAN_LANGUAGES:
        covered = (coverage(language, real[language], f) for f in (traits.SQUEEZED, traits.SOUND))
        print_row(NAMES[language], from_raw_text(pipeline, real[language]), *covered)


if __name__ == "__main__":
    main()
