"""Colours, HTML pages and terminal tables."""
