"""The referee's ears: fouls, false bells, echo, noise, and whose word it was."""
