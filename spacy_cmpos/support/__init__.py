"""Plumbing that knows nothing of language: files, batches and the stored form of a model."""
