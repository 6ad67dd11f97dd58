"""Baselines, the evidence register and the report."""
