"""Plans, their evaluation, and the evidence that an approval leaves."""
