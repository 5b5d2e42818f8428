"""Decides whether a guard stops a call. It needs no ledger, so hooks use it too."""
