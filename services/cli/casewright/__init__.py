"""The command line, and the only place that wires services together."""
