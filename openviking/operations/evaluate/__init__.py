"""Measuring what memory says, and whether it helps."""
