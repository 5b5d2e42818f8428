"""ov.conf: its file, its settings, and checking the one against the other."""
