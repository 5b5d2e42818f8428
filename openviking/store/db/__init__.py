"""The ledger's databases: connections, transactions, tables and migrations."""
