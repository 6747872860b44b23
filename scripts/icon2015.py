"""The ICON 2015 shared task on its official split. Usage: icon2015.py DATA_FOLDER"""

import sys
import warnings
from pathlib import Path
from statistics import mean

from scripts.measures import accuracy, evaluate_taggers, print_headings, print_row
from scripts.public_data import ICON_2016_SITES, ICON_PAIRS, PublicData, Sieve, own_corpus
from spacy_cmpos.corpus.sources import Source, retagged
from spacy_cmpos.errors import CmposWarning
from spacy_cmpos.taggers.training import Recipe, train_taggers

PUBLISHED = {
    "Paper, constrained": (78.42, 77.74, 70.64, 75.60),
    "Paper, unconstrained": (78.29, 77.60, 56.05, 70.65),
    "IIITH (winner), constrained": (79.84, 75.04, 75.48, 76.79),
    "IIITH, unconstrained": ("", 80.68, "", ""),
    "AMRITA_CEN (best mean), unconstrained": ("", 73.66, "", 72.85),
}
RECIPES = {
    ("counts", "constrained"): Recipe("counts"),
    ("counts", "unconstrained"): Recipe("counts", dictionary="builtin"),
    ("features", "constrained"): Recipe(),
    ("features", "unconstrained"): Recipe(dictionary="builtin", wordnet=True),
}
AUXILIARY_WEIGHT = 0.5
UPOS_TO_ICON = {
    **{"NOUN": "N_NN", "PROPN": "N_NNP", "VERB": "V_VM", "AUX": "V_VAUX", "PRON": "PR_PRP"},
    **{"ADJ": "JJ", "ADV": "RB_AMN", "DET": "DT", "ADP": "PSP", "CCONJ": "CC", "SCONJ": "CC"},
    **{"NUM": "$", "PART": "RP_RPD", "INTJ": "RP_INJ", "PUNCT": "RD_PUNC", "SYM": "RD_SYM"},
    **{"X": "RD_RDF", "HASHTAG": "#", "MENTION": "@", "URL": "U", "EMOTICON": "E"},
}


def other_corpora(data: PublicData, language: str) -> list[Source]:
    """What the unconstrained feature model also learns from, in the pair's own tag set."""
    icon = [data.icon2016(language, site) for site in ICON_2016_SITES]
    clean = [own_corpus(f"corpus/{code}.txt") for code in (language, "en")]
    clean += [data.gold("ewt/en_ewt-ud-dev.conllu"), data.gold("hiencs/train.txt")]
    if language == "te":
        icon = [retagged(posts, "icon") for posts in icon]
        corpora = [retagged(posts, {"CCONJ": "CONJ"}) for posts in icon + clean]
    else:
        icon.append(data.icon2015("hi" if language == "bn" else "bn", "TRAIN"))
        corpora = icon + [retagged(posts, UPOS_TO_ICON) for posts in clean]
    sieve = Sieve(data.icon2015_tests())
    return [Source(sieve(posts), AUXILIARY_WEIGHT, auxiliary=True) for posts in corpora]


def main():
    warnings.simplefilter("ignore", CmposWarning)  # The files' mistyped tags have no UPOS.
    data = PublicData(Path(sys.argv[1]))
    print_headings("System", "Language tags", "Bengali", "Hindi", "Telugu", "Mean")
    for system, figures in PUBLISHED.items():
        print_row(f"{system} (published)", "gold", *figures)
    for (emissions, mode), recipe in RECIPES.items():
        results = []
        for language in ICON_PAIRS:
            sources = [Source(data.icon2015(language, "TRAIN"))]
            sources += other_corpora(data, language) if recipe.wordnet else []
            taggers = train_taggers(sources, recipe)
            results.append(evaluate_taggers(taggers, data.icon2015(language, "TEST")))
        for condition in results[0].conditions:
            figures = [accuracy(result.conditions[condition]) for result in results]
            print_row(f"`{emissions}`, {mode}", condition, *figures, mean(figures))
        if emissions == "features":
            figures = [result.language_accuracy for result in results]
            print_row(f"Word languages, {mode}", "", *figures, mean(figures))


if __name__ == "__main__":
    main()
