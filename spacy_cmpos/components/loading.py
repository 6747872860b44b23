"""Opening a saved pipeline, with errors that name the cause."""

from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from spacy_cmpos.errors import CmposError


def load_saved(model: Any) -> Language:
    """`model` is a folder or an installed model's name."""
    if not (Path(model, "config.cfg").is_file() or spacy.util.is_package(str(model))):
        raise CmposError(
            f"{model} is neither a pipeline folder nor an installed model, nor 'default' or 'rules'"
        )
    try:
        return spacy.load(model)
    except CmposError:
        raise
    except Exception as error:
        raise CmposError(f"{model} cannot be loaded: {' '.join(str(error).split())}") from error
