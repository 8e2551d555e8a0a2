"""What outlasts an evening."""
