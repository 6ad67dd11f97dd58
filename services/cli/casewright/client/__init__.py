"""The terminal client: calls to a server, and how their answers are shown."""
