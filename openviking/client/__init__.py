"""The public clients, and the one place where the parts are wired together."""
