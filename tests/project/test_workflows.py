import json
import os
import shutil
import sys
import warnings
from itertools import product
from pathlib import Path
from statistics import mean

import pytest
import spacy

from spacy_cmpos.corpus.gold import read_gold, with_upos
from spacy_cmpos.corpus.post import ReadOptions
from spacy_cmpos.corpus.sources import Source
from spacy_cmpos.evaluation.conditions import OWN_TAGS, evaluate
from spacy_cmpos.runtime.pipeline import Pipeline
from spacy_cmpos.taggers.training import Recipe, train_taggers


@pytest.fixture
def run_workflow(root, tmp_path, python):
    shutil.copy(root / "project.yml", tmp_path)
    for folder in ("configs", "scripts", "assets/heldout"):
        shutil.copytree(root / folder, tmp_path / folder)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])

    def run(name, *options):
        return python(
            "-m", "spacy", "project", "run", name, ".", *options, env=os.environ | {"PATH": path}
        )

    return run


@pytest.mark.parametrize(
    ("workflow", "components"),
    [
        ("train", ["cm_lang_tagger", "cm_hmm_tagger", "cm_normalizer", "cm_sentencizer"]),
        ("train-paper", ["cm_hmm_tagger"]),
    ],
)
def test_training_scores_well_and_saves_no_corpus_word(
    run_workflow, hindi_file, tmp_path, workflow, components
):
    run_workflow(
        workflow, "--vars.train", hindi_file, "--vars.dev", "assets/heldout/written/hi-roman.txt"
    )
    for name in ("model-best", "model-last"):
        assert "bahut" not in json.loads(
            (tmp_path / "training" / name / "vocab/strings.json").read_text()
        )
    nlp = spacy.load(tmp_path / "training" / "model-best")
    assert nlp.pipe_names == components
    assert nlp.meta["performance"]["tag_acc"] > 0.88
    assert nlp.meta["requirements"][0].startswith("spacy-cmpos>=")


def test_a_download_with_the_wrong_checksum_stops_the_step(run_workflow, tmp_path):
    folder = tmp_path / "assets" / "public" / "icon2015"
    folder.mkdir(parents=True)
    (folder / "BN_EN_TRAIN.txt").write_text("404: Not Found")
    with pytest.raises(AssertionError, match="wrong checksum"):
        run_workflow("icon2015")


@pytest.mark.parametrize(("emissions", "floor"), [("counts", 71.5), ("features", 75.4)])
def test_cross_validation_on_icon_2015(public_data, emissions, floor):
    """Each floor is a little under the mean in docs/benchmarks.md. No test file is read."""
    scores = []
    for pair, fold in product(("BN", "HI", "TA"), range(5)):
        path = public_data / "icon2015" / f"{pair}_EN_TRAIN.txt"
        posts = with_upos(read_gold(path, ReadOptions(report=lambda problem: None)))
        start, end = len(posts) * fold // 5, len(posts) * (fold + 1) // 5
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # The files' mistyped tags have no UPOS.
            taggers = train_taggers([Source(posts[:start] + posts[end:])], Recipe(emissions))
        result = evaluate(Pipeline(*reversed(taggers)), posts[start:end], OWN_TAGS).summary()
        scores.append([row["accuracy"] for row in result["conditions"].values()])
    gold, predicted, absent = map(mean, zip(*scores, strict=True))
    assert gold >= floor
    assert gold > predicted > absent > gold - 4
