"""Words in, a meaning out: what people want of the host, however they put it."""
