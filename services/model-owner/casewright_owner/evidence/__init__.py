"""A case's evidence files, the results in them, and what it remembers of earlier ones."""
