"""Arguments with blanks, and the instances that are made of them."""
