"""Feedback on a session: a later outcome, a score or a comment."""
