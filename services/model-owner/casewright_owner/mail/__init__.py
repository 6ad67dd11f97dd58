"""Mailing people their inbox."""
