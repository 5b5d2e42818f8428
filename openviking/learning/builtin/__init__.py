"""The learner that needs no model: rules over tool calls and their results."""
