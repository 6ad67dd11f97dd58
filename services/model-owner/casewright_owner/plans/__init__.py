"""Changing the accepted case, on the word of the gate."""
