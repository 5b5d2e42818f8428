"""The learner that asks a model at an OpenAI-compatible endpoint."""
