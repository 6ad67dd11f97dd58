"""Changing the working draft."""
