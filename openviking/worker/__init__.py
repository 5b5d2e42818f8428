"""The background work: it learns from archives, carries out requests, and writes the files."""
