"""The WordNet rule tagger, on strings."""
