"""Turns the working argument into review requests, and answers into suggestions."""
