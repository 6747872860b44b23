"""The two ways to score a tag for a word: the paper's counts, and hashed features."""
