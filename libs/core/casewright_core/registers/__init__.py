"""Tables that a case argues over: hazard logs, requirements and the clauses of standards."""
