"""The step that sees a whole scope, and edits its cards into the handbook."""
