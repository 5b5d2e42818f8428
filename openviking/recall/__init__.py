"""The one path by which memory is read for an agent."""
