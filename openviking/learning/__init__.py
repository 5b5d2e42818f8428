"""Learners propose trajectories and edits. They never change a card."""
