"""Registers, and the patterns that are instantiated over them."""
