"""The work that is owed, and what it cost."""
