"""Which lessons an agent is told, when, and in what words. It is pure."""
