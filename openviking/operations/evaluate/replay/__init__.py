"""`ov replay`: what memory would have said in a history."""
