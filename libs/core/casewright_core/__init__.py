"""The domain: arguments, their files, drafts, checks and approval. No I/O."""
