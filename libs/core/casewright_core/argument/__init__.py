"""An argument as people see it: GSN elements joined by parent-to-child links."""
