"""An evaluation as one self-contained HTML page."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from spacy_cmpos.corpus.post import Post
from spacy_cmpos.display.pages import render_page
from spacy_cmpos.evaluation.conditions import SCALE_NOTES, Evaluation
from spacy_cmpos.evaluation.scores import ScoredToken, summarise

MAX_TAGS, MAX_ERRORS, MAX_EXAMPLES, CONTEXT_WORDS = 50, 15, 4, 6


def html_report(
    title: str, evaluation: Evaluation, gold: Sequence[Post], comparisons: Sequence[str]
) -> str:
    condition, tokens = next(iter(evaluation.conditions.items()), (None, evaluation.languages))
    confusions = Counter((token.gold, token.predicted) for token in tokens)
    tags = Counter(token.gold for token in tokens)
    tags.update(token.predicted for token in tokens if not token.right)
    errors = [(pair, count) for pair, count in confusions.most_common() if pair[0] != pair[1]]
    return render_page(
        "report.html",
        title=title,
        note=SCALE_NOTES[evaluation.scale] if condition else "",
        summary=evaluation.summary(),
        comparisons=comparisons,
        condition=condition,
        scores=summarise(tokens),
        tags=[tag for tag, _ in tags.most_common(MAX_TAGS)],
        confusions=confusions,
        errors=[_error(*pair, count, tokens, gold) for pair, count in errors[:MAX_ERRORS]],
    )


def _error(
    expected: str, predicted: str, count: int, tokens: Sequence[ScoredToken], gold: Sequence[Post]
) -> dict[str, Any]:
    """One kind of error, with an example of each of the words that it hits most."""
    hit = [token for token in tokens if (token.gold, token.predicted) == (expected, predicted)]
    cases = {token.word.casefold(): token for token in hit}
    examples = []
    for word, _ in Counter(token.word.casefold() for token in hit).most_common(MAX_EXAMPLES):
        words, index = gold[cases[word].post].tokens, cases[word].index
        before, after = words[:index][-CONTEXT_WORDS:], words[index + 1 :][:CONTEXT_WORDS]
        examples.append((" ".join(before), words[index], " ".join(after)))
    return {"gold": expected, "predicted": predicted, "count": count, "examples": examples}
