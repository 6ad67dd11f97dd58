"""What a case remembers of its evidence."""
