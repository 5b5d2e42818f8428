"""Which learned lessons may reach an agent. `check.py` is the way in."""
