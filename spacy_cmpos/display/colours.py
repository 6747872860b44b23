"""The colours of tags and languages, on pages and in the terminal."""

import zlib

from spacy_cmpos.text.languages import LANGUAGES, UNIVERSAL

POS_COLOURS = {
    "NOUN": "#a8d1ff",
    "PROPN": "#c9b8ff",
    "VERB": "#ffb3a7",
    "AUX": "#ffd9d1",
    "ADJ": "#b4e8a5",
    "ADV": "#ffe28a",
    "PRON": "#a6ebe6",
    "DET": "#d5f2ef",
    "ADP": "#f0d9b5",
    "PART": "#f9cdee",
    "NUM": "#e3eda3",
    "INTJ": "#ffc98f",
    "CCONJ": "#d9d4c7",
    "SCONJ": "#d9d4c7",
}


def pos_colour(pos: str | None) -> str:
    return POS_COLOURS.get(pos or "", "#ececec")


def language_colour(language: str | None) -> str:
    known = LANGUAGES.get((language or UNIVERSAL).casefold())
    return known.colour if known else f"#{zlib.crc32(ascii(language).encode()) & 0xBFBFBF:06x}"
