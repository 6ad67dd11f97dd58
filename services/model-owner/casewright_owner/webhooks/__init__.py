"""Telling other programs what has happened in a case."""
