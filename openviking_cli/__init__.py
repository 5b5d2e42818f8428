"""The `ov` command. It uses only the public API."""
