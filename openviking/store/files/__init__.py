"""The workspace folder: files written from the ledger, and hand edits read back into it."""
