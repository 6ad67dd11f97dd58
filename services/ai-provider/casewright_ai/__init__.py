"""The only code that holds provider keys or calls a model."""
