"""Reaching the personal scope from a project, and moving lessons there."""
