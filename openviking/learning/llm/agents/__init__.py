"""Reaches a model through a coding agent's own command line."""
