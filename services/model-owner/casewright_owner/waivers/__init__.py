"""Waivers of findings."""
