"""AI reviews, as far as the owner takes part in them."""
