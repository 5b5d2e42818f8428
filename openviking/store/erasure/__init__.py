"""Taking sessions and secrets out of the ledger."""
