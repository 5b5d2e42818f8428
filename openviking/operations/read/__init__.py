"""Searching, advising and browsing. None of them changes a card."""
