"""What people ask of their memories, carried out by the lock's holder."""
