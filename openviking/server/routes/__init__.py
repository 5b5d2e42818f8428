"""The routes under /api/v1. Each translates a request into one operation."""
