"""The two writers of a report. They are here, and not in core, because they read fonts."""
