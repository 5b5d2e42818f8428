"""What an agent's instruction files say, and how a lesson stands to that.

They are compared by words. A hook can load no model, and on real lessons the embedder put unrelated
ones as near as paraphrases.
"""
