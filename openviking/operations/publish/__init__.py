"""Publishing a scope's lessons to a folder or to AGENTS.md."""
