"""What an agent is told unasked, and when. It is pure."""
