"""The scores that `nlp.evaluate` gives."""

from collections.abc import Iterable
from typing import Any

from spacy.scorer import Scorer
from spacy.training import Example


def score_pos(examples: Iterable[Example], **_: Any) -> dict[str, Any]:
    """`tag_acc` and `pos_acc`. spaCy's scorer leaves out whitespace."""
    examples = list(examples)
    return {
        **Scorer.score_token_attr(examples, "tag"),
        **Scorer.score_token_attr(examples, "pos"),
    }
