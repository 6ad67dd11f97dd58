"""What an assessor is handed: the evidence register and the report."""
