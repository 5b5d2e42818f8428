"""The client of a server. It loads no ledger, index or model."""
