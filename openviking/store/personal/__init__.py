"""The personal scope in the ledger, and the projects' lessons that feed it."""
