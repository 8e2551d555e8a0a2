"""Our small network on Parakeet's encoder."""
