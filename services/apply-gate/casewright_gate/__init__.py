"""Issues plans, evaluates approvals and signs receipts."""
