"""What an agent's instruction files say, and how a lesson stands to that."""
