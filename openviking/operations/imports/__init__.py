"""Importing transcripts, notes, backups and another installation's memories."""
