"""Tokens, spellings and languages, and the batch in which text travels."""
