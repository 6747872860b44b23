"""The trigram HMM, on strings and arrays. Nothing here knows spaCy."""
