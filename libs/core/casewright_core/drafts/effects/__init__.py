"""What each operation does to an argument."""
