"""The ledger, and the Markdown folder that follows it."""
