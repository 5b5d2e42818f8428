"""The shared scope, and what each of its users may read of it."""
