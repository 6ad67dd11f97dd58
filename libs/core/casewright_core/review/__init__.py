"""AI review without the I/O: what a model is shown, and what is made of its answer."""
