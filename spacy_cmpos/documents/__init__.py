"""spaCy Docs: their extensions, and moving columns in and out of them."""
