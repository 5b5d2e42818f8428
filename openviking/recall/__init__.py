"""Turning search results into a block for a prompt. A hook may import it."""
