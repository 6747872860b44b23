"""Bringing the stored state of a tagger from one model format to the next."""

from spacy_cmpos.support.storage import State
from spacy_cmpos.text.characters import script_names

_FORMAT_1_SCRIPTS = {"hi": "Devanagari", "bn": "Bengali", "ta": "Tamil", "te": "Telugu"}


def pos_tagger_from_1(state: State) -> None:
    """It keeps the first character table, and gains no rule, so its tags stay as they were."""
    state["model"]["characters"] = 1
    state["kind_labels"] = {}
    state["scripts"] = None


def language_tagger_from_1(state: State) -> None:
    """Format 1 named a script by its language, and let any other script have any label."""
    settled = {_FORMAT_1_SCRIPTS[language]: [label] for language, label in state["scripts"].items()}
    pos_tagger_from_1(state)
    state["scripts"] = {script: [] for script in script_names(1)} | settled
    state["rivals"] = dict.fromkeys(state["rivals"], 0)
