"""Running a workspace: its health, keys, indexes, worker and backups."""
