"""What clients need to know about a rule set, besides records."""
