"""`cm_hmm_tagger`."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.training import Example

from spacy_cmpos.components.trainable import TrainableComponent, base_taggers
from spacy_cmpos.errors import CmposError
from spacy_cmpos.taggers.language import LanguageTagger
from spacy_cmpos.taggers.pos import PosTagger
from spacy_cmpos.text.columns import CONFIDENCE, LANG, POS, TAG


class PosComponent(TrainableComponent[PosTagger]):
    tagger_class = PosTagger
    reads = (LANG,)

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
        self.writes = (TAG, POS, CONFIDENCE) if confidence else (TAG, POS)
        super().__init__(name, lang_attr, overwrite, emissions)
        self.lexicon = lexicon
        self.scorer = scorer

    def configured(self, tagger: PosTagger) -> PosTagger:
        return tagger.with_lexicon_file(self.lexicon) if self.lexicon else tagger

    def restore(self, tagger: PosTagger, saved: Mapping[str, Any] | None) -> None:
        """A saved model holds its lexicon, whose file may be gone. Another file takes its place."""
        saved_file = saved.get("lexicon") if saved else None
        if saved is None:
            is_held = tagger.lexicon and not (self.lexicon and Path(self.lexicon).is_file())
        else:
            is_held = saved_file == self.lexicon
        if is_held:
            self.tagger = tagger
        else:
            self.use(tagger.without_lexicon() if saved_file else tagger)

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
        from spacy_cmpos.taggers.training import Recipe, train_pos_tagger

        if corpora := self.training_sources(get_examples, nlp, sources):
            recipe = Recipe(self.emissions, dictionary, wordnet, tag_map, language_map, seed)
            bases = base_taggers(base, PosTagger, LanguageTagger)
            if base and not bases[0]:
                raise CmposError(f"{base} has no cm_hmm_tagger to adapt")
            self.use(train_pos_tagger(corpora, recipe, *bases))
            self.is_fitted = True
