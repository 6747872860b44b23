"""Save small models in the current format, for the tests of every later release to open."""

import json
import sys

from scripts.public_data import ROOT, own_corpus
from spacy_cmpos.components.pipelines import assemble, blank_pipeline
from spacy_cmpos.corpus.sources import Source
from spacy_cmpos.resources.lexicon import Entry
from spacy_cmpos.resources.wordnet import Senses, WordNet
from spacy_cmpos.support.storage import FORMAT_VERSION
from spacy_cmpos.taggers.rules.tagger import RuleTagger
from spacy_cmpos.taggers.training import Recipe, train_taggers

FOLDER = ROOT / "tests" / "stored_models"


def rule_pipeline():
    nlp = blank_pipeline()
    wordnet = WordNet({"match": 0, "phone": 0}, [Senses(5, 3, 0, 0, 3, 0, 0)])
    nlp.add_pipe("cm_rule_tagger").use(RuleTagger(wordnet, {"ega": "VERB"}, [[0.2] * 5] * 5))
    return nlp


def main():
    target = FOLDER / f"format-{FORMAT_VERSION}"
    if target.exists():
        sys.exit(f"{target} exists, and a stored model must never change")
    target.mkdir()
    pipelines = {"rules": rule_pipeline()}
    sources = [Source(own_corpus("corpus/hi.txt")[::60])]
    for emissions in ("counts", "features"):
        pos, languages = train_taggers(sources, Recipe(emissions, FOLDER / "dictionary.tsv"))
        fixed = pos.with_lexicon([Entry("zoop", ("PROPN",), None)])
        pipelines[emissions] = assemble(fixed, languages if emissions == "features" else None)
    # Unseen words in every script, so that any change of hashing or spelling shows.
    texts = ["Zoop ka phone nahiii chalega #fail 😂", "the match"]
    for path in ("hi-roman", "hi-native", "bn-native", "te-native", "ta-native"):
        texts += [" ".join(post.tokens) for post in own_corpus(f"heldout/written/{path}.txt")[:3]]
    texts += ["ನಾನು ಮನೆಗೆ ಹೋದೆ", "ഞാൻ പോയി", "હું ગયો", "ਮੈਂ ਗਿਆ", "你好 ⓨⓔⓗ &amp; woh"]
    expected = {}
    for kind, nlp in pipelines.items():
        nlp.to_disk(target / kind)
        docs = nlp.pipe(texts[:2] if kind == "rules" else texts)
        expected[kind] = {
            d.text: " ".join(f"{t._.lang}/{t.tag_}/{t.pos_}" for t in d) for d in docs
        }
    (target / "expected.json").write_text(
        json.dumps(expected, ensure_ascii=False, indent=1), "utf-8"
    )


if __name__ == "__main__":
    main()
