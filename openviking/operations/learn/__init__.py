"""`ov learn`: an agent answers the LLM learner's requests, for sessions that had no model.

No task is reopened, since an agent may never come back and nothing must wait for it. A ticket keeps
the learner's request, so a reply is read against what the agent saw.
"""
