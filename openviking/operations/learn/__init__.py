"""`ov learn`: an agent answers the LLM learner's requests, for sessions that had no model."""
