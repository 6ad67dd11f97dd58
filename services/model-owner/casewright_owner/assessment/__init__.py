"""Verdicts and sign-offs."""
