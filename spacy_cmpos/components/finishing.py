"""`cm_normalizer` and `cm_sentencizer`, which run after the taggers and have nothing to save."""

from collections.abc import Sequence

from spacy.tokens import Doc

from spacy_cmpos.components.base import Component
from spacy_cmpos.components.tokenizer import set_given_norms
from spacy_cmpos.taggers.normalizer import Normalizer
from spacy_cmpos.taggers.sentences import SentenceSplitter
from spacy_cmpos.text.columns import LANG, NORM, POS, SENT_START


class NormComponent(Component):
    tagger, reads, writes = Normalizer(), (LANG, POS), (NORM,)

    def annotate(self, docs: Sequence[Doc]) -> None:
        super().annotate(docs)
        for doc in docs:
            set_given_norms(doc)


class SentenceComponent(Component):
    tagger, reads, writes = SentenceSplitter(), (), (SENT_START,)
