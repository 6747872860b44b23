"""`cm_rule_tagger`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from spacy_cmpos.components.base import StoredComponent
from spacy_cmpos.errors import CmposError
from spacy_cmpos.resources.wordnet import built_in_wordnet, read_wordnet
from spacy_cmpos.taggers.rules import tables
from spacy_cmpos.taggers.rules.tagger import Explanation, RuleTagger
from spacy_cmpos.text.columns import LANG, POS, TAG

# For each setting that names a file: how to read it, and what to use with none.
_READERS: dict[str, tuple[Callable[[Path], Any], Callable[[], Any]]] = {
    "wordnet": (read_wordnet, built_in_wordnet),
    "suffixes": (tables.read_suffixes, lambda: tables.read_suffixes(tables.SUFFIX_FILE)),
    "transitions": (
        tables.read_transitions,
        lambda: tables.read_transitions(tables.TRANSITION_FILE),
    ),
}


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
        self.files: dict[str, Any] = {
            "wordnet": wordnet,
            "suffixes": suffixes,
            "transitions": transitions,
        }

    def default_labels(self) -> Sequence[str]:
        return tables.CLASSES

    def default_tagger(self) -> RuleTagger:
        wordnet, suffixes, transitions = map(self._read, self.files)
        return RuleTagger(wordnet, suffixes, transitions, self.plain)

    def _read(self, setting: str) -> Any:
        read, shipped = _READERS[setting]
        return read(Path(self.files[setting])) if self.files[setting] else shipped()

    def restore(self, tagger: RuleTagger, saved: Mapping[str, Any] | None) -> None:
        wordnet, suffixes, transitions = (
            self._read(setting)
            if saved and saved.get(setting) != file
            else getattr(tagger, setting)
            for setting, file in self.files.items()
        )
        self.use(RuleTagger(wordnet, suffixes, transitions, self.plain))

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
