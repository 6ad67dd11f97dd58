"""How people get in, and how site admins manage them."""
