"""Sessions, and the tasks that learn from them."""
