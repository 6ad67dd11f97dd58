"""Asking the materializer about a case, and answering questions about its argument."""
