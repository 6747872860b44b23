"""Save the bundled model as a pipeline folder to package. Usage: save_bundled.py FOLDER"""

import shutil
import sys
from pathlib import Path

import spacy_cmpos
from spacy_cmpos.components.pipelines import assemble
from spacy_cmpos.support.files import DATA


def main():
    folder, default = Path(sys.argv[1]), spacy_cmpos.load()
    nlp = assemble(*(default.get_pipe(name).tagger for name in ("cm_hmm_tagger", "cm_lang_tagger")))
    nlp.meta["description"] = "Tags nine Indian languages mixed with English."
    nlp.meta["license"] = "Code: MIT. Training data: see LICENSES_SOURCES."
    nlp.to_disk(folder)
    card = DATA / "bundled" / "README.md"
    shutil.copy(card, folder)
    licences = [path.read_text("utf-8") for path in (card, DATA / "WORDNET-LICENSE")]
    (folder / "LICENSES_SOURCES").write_text("\n".join(licences), "utf-8")


if __name__ == "__main__":
    main()
