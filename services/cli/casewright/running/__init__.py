"""Running the services: together in one process, or each in its own."""
