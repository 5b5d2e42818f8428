"""Committing sessions, and the worker that learns from them."""
