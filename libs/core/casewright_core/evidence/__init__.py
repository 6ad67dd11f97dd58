"""Evidence files, and whether they show what a criterion asks."""
