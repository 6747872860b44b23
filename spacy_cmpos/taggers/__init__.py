"""Each tagger adds columns to a batch. Nothing here knows spaCy."""
