import json
import os
import shutil
import sys
from pathlib import Path

import pytest
import spacy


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
    [("train", ["cm_lang_tagger", "cm_hmm_tagger"]), ("train-paper", ["cm_hmm_tagger"])],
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


@pytest.mark.parametrize(("emissions", "floor"), [("counts", 74.0), ("features", 78.5)])
def test_icon_2015_constrained(cmpos, public_data, emissions, floor):
    scores = []
    for pair in ("BN", "HI", "TA"):
        train, test = (
            public_data / "icon2015" / f"{pair}_EN_{part}.txt" for part in ("TRAIN", "TEST")
        )
        cmpos("train", train, "-o", pair, "--emissions", emissions)
        conditions = json.loads(cmpos("evaluate", pair, test, "--json"))["conditions"]
        scores.append([conditions[name]["accuracy"] for name in ("gold", "predicted", "absent")])
    gold, predicted, absent = (sum(column) / 3 for column in zip(*scores, strict=True))
    assert gold >= floor
    assert predicted >= absent >= gold - 2
