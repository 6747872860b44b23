"""The part-of-speech tags that every tag set is mapped to."""

SPACE_TAG, SPACE_POS = "_SP", "SPACE"  # spaCy's, for whitespace.
UPOS = frozenset(
    {"ADJ", "ADV", "INTJ", "NOUN", "PROPN", "VERB"}
    | {"ADP", "AUX", "CCONJ", "DET", "NUM", "PART", "PRON", "SCONJ"}
    | {"PUNCT", "SYM", "X"}
)
# The bundled model's. The last four have the UPOS SYM.
PROJECT_TAGS = UPOS | {"HASHTAG", "MENTION", "URL", "EMOTICON"}
