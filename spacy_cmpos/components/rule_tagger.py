"""`cm_rule_tagger`."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from spacy_cmpos.components.doc_batch import DocBatch
from spacy_cmpos.components.pos_component import PosComponent
from spacy_cmpos.errors import CmposError
from spacy_cmpos.rules import resources
from spacy_cmpos.rules.tagger import Explanation, RuleTagger
from spacy_cmpos.rules.wordnet import built_in_wordnet, read_wordnet


class WordNetTagger(PosComponent[RuleTagger]):
    """Its files are read on first use. A saved pipeline holds their contents, and reads none."""

    tagger_class = RuleTagger

    def __init__(
        self,
        name: str,
        *,
        plain: bool,
        wordnet: str | None,
        suffixes: str | None,
        transitions: str | None,
        lang_attr: str,
        overwrite: bool,
        scorer: Callable | None,
    ) -> None:
        super().__init__(name, lang_attr, overwrite, confidence=False, scorer=scorer)
        self.plain = plain
        self.wordnet, self.suffixes, self.transitions = wordnet, suffixes, transitions

    def default_labels(self) -> Sequence[str]:
        return resources.CLASSES

    def default_tagger(self) -> RuleTagger:
        return RuleTagger(
            read_wordnet(Path(self.wordnet)) if self.wordnet else built_in_wordnet(),
            resources.read_suffixes(Path(self.suffixes or resources.SUFFIX_FILE)),
            resources.read_transitions(Path(self.transitions or resources.TRANSITION_FILE)),
            self.plain,
        )

    def explain(self, doc: Doc) -> list[Explanation]:
        """For each token: its tag, the rule that fired, and the candidates with their scores."""
        batch = DocBatch([doc])
        return self.tagger.explain(batch.words, batch.sentence_lengths, batch.read(self.languages))

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        estimate_transitions: bool = False,
        tag_map: str | dict[str, str] | None = None,
    ) -> None:
        """On request, estimate the transition table from the examples, in any mapped tag set."""
        from spacy_cmpos.corpus.gold import with_upos

        posts = self.training_posts(get_examples, nlp) if estimate_transitions else None
        if posts is None:
            return
        sentences = [post.pos or [] for post in with_upos(posts, tag_map)]
        if not any(map(any, sentences)):
            raise CmposError("transitions need examples with tags that a tag map turns into UPOS")
        table = resources.estimate_transitions(sentences)
        self.use(RuleTagger(self.tagger.wordnet, self.tagger.suffixes, table, self.plain))
