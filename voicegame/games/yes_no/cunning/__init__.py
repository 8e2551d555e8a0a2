"""The cunning host: what it makes of an answer, and what it asks next. No I/O but its own words."""
