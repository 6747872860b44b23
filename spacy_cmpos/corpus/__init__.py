"""Posts, labelled corpora and their checks."""
