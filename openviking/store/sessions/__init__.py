"""Sessions, their archives, and the trajectories extracted from those."""
