"""AI review: its previews, its runs, and staging what they suggest."""
