"""The step that sees a whole scope, and edits its cards into the handbook.

It is a phase of a task, so it is resumed, paused, leased and counted as other learning is.
"""
