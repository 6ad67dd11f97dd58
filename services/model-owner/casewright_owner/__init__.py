"""Says who may do what, orders changes and commits them."""
