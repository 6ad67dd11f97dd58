"""Questions about a snapshot, and the shapes of their answers."""
