"""Readers that turn transcripts of every known format into messages."""
