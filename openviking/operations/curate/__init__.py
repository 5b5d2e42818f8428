"""What a person does to cards and notes."""
