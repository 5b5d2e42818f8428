"""What holds in all of one user's projects, and what may move there."""
