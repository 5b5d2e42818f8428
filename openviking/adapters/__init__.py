"""Memory for agents that are written in a framework. Each module needs its own extra."""
