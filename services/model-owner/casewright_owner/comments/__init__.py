"""Comment threads. They leave the revision alone."""
