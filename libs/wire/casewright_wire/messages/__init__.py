"""Every request between services, with its reply."""
