"""`cm_rule_tagger`."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from spacy_cmpos.components.base import StoredComponent
from spacy_cmpos.errors import CmposError
from spacy_cmpos.resources.wordnet import built_in_wordnet, read_wordnet
from spacy_cmpos.taggers.rules import tables
from spacy_cmpos.taggers.rules.tagger import Explanation, RuleTagger
from spacy_cmpos.text.columns import LANG, POS, TAG


class RuleComponent(StoredComponent[RuleTagger]):
    """Its files are read on first use. A saved pipeline holds their contents, and reads none."""

    tagger_class = RuleTagger
    reads, writes = (LANG,), (TAG, POS)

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
        super().__init__(name, lang_attr, overwrite)
        self.scorer = scorer
        self.plain = plain
        self.wordnet, self.suffixes, self.transitions = wordnet, suffixes, transitions

    def default_labels(self) -> Sequence[str]:
        return tables.CLASSES

    def default_tagger(self) -> RuleTagger:
        return RuleTagger(
            read_wordnet(Path(self.wordnet)) if self.wordnet else built_in_wordnet(),
            tables.read_suffixes(Path(self.suffixes or tables.SUFFIX_FILE)),
            tables.read_transitions(Path(self.transitions or tables.TRANSITION_FILE)),
            self.plain,
        )

    def explain(self, doc: Doc) -> list[Explanation]:
        """For each token: its tag, the rule that fired, and the candidates with their scores."""
        return self.tagger.explain(self.read([doc]).batch)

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
        table = tables.estimate_transitions(sentences)
        self.use(RuleTagger(self.tagger.wordnet, self.tagger.suffixes, table, self.plain))
