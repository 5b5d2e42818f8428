"""Keyword and vector search, derived from the memories and disposable."""
