"""Five-fold cross-validation on the training files. Usage: cross_validate.py DATA_FOLDER"""

import sys
import warnings
from collections import defaultdict
from pathlib import Path
from statistics import mean
from unittest.mock import patch

from scripts.measures import (
    accuracy,
    calibration_error,
    evaluate_taggers,
    print_headings,
    print_row,
    tag_accuracy,
)
from scripts.public_data import ICON_PAIRS, PublicData, folds
from spacy_cmpos.corpus.sources import Source
from spacy_cmpos.errors import CmposWarning
from spacy_cmpos.hmm.decoder import Beam
from spacy_cmpos.runtime.pipeline import Pipeline
from spacy_cmpos.support.batching import flatten
from spacy_cmpos.taggers.training import Recipe, train_taggers
from spacy_cmpos.text.columns import CONFIDENCE, TAG

RECIPES = {
    "`counts`": Recipe("counts"),
    "`counts`, dictionaries": Recipe("counts", dictionary="builtin"),
    "`features`": Recipe(),
}


def fold_figures(recipe, train, held_out) -> dict[str, float]:
    tagger, _ = taggers = train_taggers([Source(train)], recipe)
    result = evaluate_taggers(taggers, held_out)
    figures = {f"languages {name}": accuracy(tokens) for name, tokens in result.conditions.items()}
    with patch.object(type(tagger.model.emissions), "beam", Beam(len(tagger.labels), 900)):
        figures["languages gold, no pruning"] = tag_accuracy(tagger.tag, held_out)
    return figures | {"word languages": result.language_accuracy}


def calibration(recipe, posts) -> float:
    confidence, right = [], []
    for train, held_out in folds(posts):
        tagger, _ = train_taggers([Source(train)], recipe)
        batch = Pipeline(tagger).run(held_out, [CONFIDENCE])
        confidence += batch[CONFIDENCE].tolist()
        right += (batch[TAG].toarray() == flatten(post.tags for post in held_out)).tolist()
    return calibration_error(confidence, right)


def main():
    warnings.simplefilter("ignore", CmposWarning)
    data = PublicData(Path(sys.argv[1]))
    corpora = [data.icon2015(language, "TRAIN") for language in ICON_PAIRS]
    corpora.append(data.gold("hiencs/train.txt"))
    print_headings("Model", "Measure", "Bengali", "Hindi", "Telugu", "hiencs", "Mean")
    for name, recipe in RECIPES.items():
        table = defaultdict(list)
        for posts in corpora:
            results = [fold_figures(recipe, *fold) for fold in folds(posts)]
            for measure in results[0]:
                table[measure].append(mean(result[measure] for result in results))
        for measure, figures in table.items():
            print_row(name, measure, *figures, mean(figures))
        errors = [calibration(recipe, posts) for posts in corpora]
        print_row(name, "calibration error", *(f"{error:.3f}" for error in [*errors, mean(errors)]))


if __name__ == "__main__":
    main()
