"""Cards, with their revisions and lineage."""
