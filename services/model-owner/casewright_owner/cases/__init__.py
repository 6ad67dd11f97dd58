"""Cases: their members, settings, versions and history."""
