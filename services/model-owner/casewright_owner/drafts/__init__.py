"""The working draft: its groups, and each revision of it."""
