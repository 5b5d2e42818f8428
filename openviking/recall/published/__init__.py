"""Lessons that were published to a folder, as the reader has them."""
