"""Learners propose trajectories and edits. They never write anything."""
