"""Token patterns, spelling and language labels."""
