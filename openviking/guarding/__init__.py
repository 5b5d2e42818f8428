"""Decides whether a guard stops a call. It needs no ledger, so hooks use it too.

A call is tested by plain words first, and parsed only if they are all there. The parser takes
longer to load than a hook that stops nothing may.
"""
