"""What independent assessors say of a case. It stands beside the status, and never alters it."""
