"""Suspect claims."""
