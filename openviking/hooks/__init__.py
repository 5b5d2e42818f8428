"""The hooks of Claude Code and Codex."""
