"""`cm_hmm_tagger`."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.training import Example

from spacy_cmpos.components import trainable
from spacy_cmpos.components.pos_component import PosComponent
from spacy_cmpos.hmm.model import check_emissions
from spacy_cmpos.hmm.pos_tagger import PosTagger


class HmmTagger(PosComponent[PosTagger]):
    tagger_class = PosTagger

    def __init__(
        self,
        name: str,
        *,
        emissions: str,
        lang_attr: str,
        overwrite: bool,
        confidence: bool,
        lexicon: str | None,
        scorer: Callable | None,
    ) -> None:
        check_emissions(emissions)
        super().__init__(name, lang_attr, overwrite, confidence, scorer)
        self.emissions = emissions
        self.lexicon = lexicon

    def default_labels(self) -> Sequence[str]:
        return trainable.bundled_labels(PosTagger, self.emissions)

    def default_tagger(self) -> PosTagger:
        return self._with_own_lexicon(trainable.bundled(PosTagger, self.name, self.emissions))

    def use(self, tagger: PosTagger) -> None:
        # A saved model holds its lexicon, whose file may be gone.
        self.tagger = tagger if tagger.lexicon else self._with_own_lexicon(tagger)

    def _with_own_lexicon(self, tagger: PosTagger) -> PosTagger:
        return tagger.with_lexicon_file(self.lexicon) if self.lexicon else tagger

    def add_lexicon(self, path: str | Path) -> None:
        """Fix the tags of some words, from a file of word, tag and perhaps language."""
        self.tagger = self.tagger.with_lexicon_file(path)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        sources: list[Any] | None = None,
        base: str | None = None,
        dictionary: str | None = None,
        wordnet: bool = False,
        tag_map: str | dict[str, str] | None = None,
        language_map: str | dict[str, str] | None = None,
        seed: int = 0,
    ) -> None:
        """Train on `sources` or, without them, on the examples."""
        from spacy_cmpos.training import Recipe, train_pos_tagger

        if corpora := trainable.training_sources(self, get_examples, nlp, sources, "tags"):
            recipe = Recipe(self.emissions, dictionary, wordnet, tag_map, language_map, seed)
            tagger = train_pos_tagger(corpora, recipe, *trainable.base_taggers(base, PosTagger))
            self.tagger = self._with_own_lexicon(tagger)
