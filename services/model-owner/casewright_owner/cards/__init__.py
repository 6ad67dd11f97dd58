"""What promoting each group would do, and what each reviewer last saw of that."""
