"""What sessions were told, and how they ended."""
