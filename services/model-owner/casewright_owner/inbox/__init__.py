"""Telling people what has happened in their cases."""
