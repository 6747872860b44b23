"""Corpora, tables and word lists, in and out."""
