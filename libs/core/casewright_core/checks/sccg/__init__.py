"""The Safety Case Core Guidelines that a program can check. All are advisory."""
