"""The checkout that an agent works in, as it is when a lesson is told."""
