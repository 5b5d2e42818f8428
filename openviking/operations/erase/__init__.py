"""Forgetting, deleting and redacting."""
