"""Writes search results as a block for a prompt, and builds playbooks."""
