"""Whether a case holds."""
