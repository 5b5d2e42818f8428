"""Everything that a caller can ask for. Each module holds one operation, whole."""
