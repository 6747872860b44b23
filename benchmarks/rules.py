"""The rule tagger's five-class accuracy on English web text."""

from scripts.measures import accuracy, print_headings, print_row
from scripts.public_data import PublicData
from spacy_cmpos.components.pipelines import blank_pipeline
from spacy_cmpos.evaluation.conditions import FIVE_CLASSES, evaluate
from spacy_cmpos.runtime.pipeline import Pipeline


def run(data: PublicData) -> None:
    corpora = [data.gold(f"ewt/en_ewt-ud-{part}.conllu") for part in ("dev", "test")]
    print_headings("Rule tagger", "EWT dev", "EWT test")
    for name, plain in (("default", False), ("`plain = true`", True)):
        nlp = blank_pipeline()
        nlp.add_pipe("cm_rule_tagger", config={"plain": plain})
        results = (
            evaluate(Pipeline(nlp.get_pipe("cm_rule_tagger").tagger), posts, FIVE_CLASSES)
            for posts in corpora
        )
        print_row(name, *(accuracy(result.conditions["absent"]) for result in results))
