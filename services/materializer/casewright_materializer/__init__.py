"""Pure work on snapshots, with caches that can be lost at any time."""
